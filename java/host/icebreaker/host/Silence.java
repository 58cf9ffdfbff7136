package icebreaker.host;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import manager.SoundManager;
import struct.AudioBuffer;

/** The engine of 6.x plays sounds even when muted. This stands in for every sound file. */
final class Silence extends AbstractMap<String, AudioBuffer> {
  private final AudioBuffer buffer = new AudioBuffer();

  static void install() throws IllegalAccessException {
    SoundManager manager = SoundManager.getInstance();
    Versions.setIfPresent(SoundManager.class, manager, "soundBuffer", new Silence());
    Versions.setIfPresent(SoundManager.class, manager, "soundRenderers", new ArrayList<>());
  }

  @Override
  public AudioBuffer get(Object name) {
    return buffer;
  }

  @Override
  public Set<Map.Entry<String, AudioBuffer>> entrySet() {
    return Collections.emptySet();
  }
}
