package icebreaker;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;

/** One file of the sound design that a blind player listens for. */
final class SoundFile {
  final String name;
  final int rate;
  final int channels;
  /** Little-endian and 16-bit, with the channels in turn. */
  final byte[] samples;

  private SoundFile(String name, byte[] bytes) throws IOException, UnsupportedAudioFileException {
    this.name = name;
    AudioInputStream stored = AudioSystem.getAudioInputStream(new ByteArrayInputStream(bytes));
    rate = Math.round(stored.getFormat().getSampleRate());
    channels = stored.getFormat().getChannels();
    AudioFormat wanted = new AudioFormat(rate, 16, channels, true, false);
    samples = Resources.readAll(AudioSystem.getAudioInputStream(wanted, stored));
  }

  static boolean isOne(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".wav") && !name.startsWith(".");
  }

  /** Takes them out of the files. */
  static List<SoundFile> decode(Map<String, byte[]> files, Consumer<String> report) {
    List<SoundFile> sounds = new ArrayList<>();
    for (Iterator<Map.Entry<String, byte[]>> all = files.entrySet().iterator(); all.hasNext();) {
      Map.Entry<String, byte[]> file = all.next();
      if (!isOne(file.getKey())) continue;
      try {
        sounds.add(new SoundFile(file.getKey(), file.getValue()));
      } catch (IOException | UnsupportedAudioFileException | IllegalArgumentException fault) {
        report.accept(
            "plays without " + file.getKey() + ", which is damaged: " + fault.getMessage());
      }
      all.remove();
    }
    return sounds;
  }
}
