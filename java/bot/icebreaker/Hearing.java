package icebreaker;

import java.nio.ByteBuffer;
import struct.AudioData;
import struct.FrameData;

/** The sound of 5.2 and later, and the message that gives a blind player's frame to the library. */
final class Hearing {
  private static final int SAMPLES = 800;
  private static final int GENERATOR = 0;
  private static final int ENGINE = 1;

  private float[][] channels;
  private Integer maker;

  static boolean hidesFighters(FrameData frame) {
    return frame != null && !frame.getEmptyFlag() && frame.getCharacter(true) == null;
  }

  void take(AudioData audio) {
    channels = audio == null ? null : audio.getRawData();
    if (maker != null || channels == null) return;
    try {
      audio.getRawShortData(); // It came with the sound generators.
      maker = GENERATOR;
    } catch (NoSuchMethodError older) {
      maker = ENGINE;
    }
  }

  /** Returns the frame's number, or -1 if it is empty. */
  int write(FrameData frame, boolean inControl, ByteBuffer out) {
    int number = frame == null || frame.getEmptyFlag() ? -1 : frame.getFramesNumber();
    out.clear();
    out.putInt(inControl ? 1 : 0).putInt(maker == null ? GENERATOR : maker).putInt(number);
    out.putInt(number >= 0 && facesRight(frame, true) ? 1 : 0);
    out.putInt(number >= 0 && facesRight(frame, false) ? 1 : 0);
    for (int channel = 0; channel < 2; channel++) {
      for (int i = 0; i < SAMPLES; i++) out.putFloat(channels == null ? 0 : channels[channel][i]);
    }
    return number;
  }

  /** 4.50's frames have no facings but their fighters'. */
  private static boolean facesRight(FrameData frame, boolean isP1) {
    return hidesFighters(frame) ? frame.isFront(isP1) : frame.getCharacter(isP1).isFront();
  }
}
