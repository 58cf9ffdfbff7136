package icebreaker.host;

import aiinterface.AIInterface;
import icebreaker.Keys;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import struct.CharacterData;
import struct.FrameData;

/** Calls a bot as the server of its version does. */
final class Player {
  private static final int CHANNELS = 2;
  private static final int SAMPLES = 1024;

  private final AIInterface bot;
  private final boolean blind;
  private final boolean undelayed;
  private final Method getAudioData;
  private final Method getNonDelayFrameData;
  private final Object silence;
  private Screen screen;
  private Object sound;

  /** Unless `undelayed`, the bot gets the delayed frame in place of the undelayed one. */
  Player(AIInterface bot, boolean blind, boolean undelayed) throws ReflectiveOperationException {
    this.bot = bot;
    this.blind = blind;
    this.undelayed = undelayed;
    getAudioData = overridden("getAudioData");
    getNonDelayFrameData = overridden("getNonDelayFrameData");
    silence = getAudioData == null ? null : audioData(new float[CHANNELS][SAMPLES]);
  }

  /** From the lowest bit: whether it takes undelayed frames, sound and the screen. */
  int wants() throws NoSuchMethodException {
    boolean looks = !blind && overridden("getScreenData") != null;
    return (getNonDelayFrameData != null ? 1 : 0) | (getAudioData != null ? 2 : 0)
        | (looks ? 4 : 0);
  }

  /** For the next frame. The server transforms the sound, so that is not the bot's time. */
  void sense(Screen shown, ByteBuffer rawSound) throws ReflectiveOperationException {
    screen = shown;
    sound = silence;
    if (!rawSound.hasRemaining()) return;
    FloatBuffer values = rawSound.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer();
    float[][] channels = new float[CHANNELS][SAMPLES];
    for (float[] channel : channels) values.get(channel);
    sound = audioData(channels);
  }

  /** Returns its key. */
  int ask(FrameData delayed, FrameData present, boolean inControl)
      throws ReflectiveOperationException {
    FrameData shown = blind && !delayed.getEmptyFlag() ? withoutFighters(delayed) : delayed;
    if (!blind && Versions.IS_7) bot.getScreenData(screen);
    bot.getInformation(shown, inControl);
    if (getNonDelayFrameData != null)
      getNonDelayFrameData.invoke(bot, undelayed ? new FrameData(present) : shown);
    if (getAudioData != null) getAudioData.invoke(bot, sound);
    if (!blind && !Versions.IS_7) bot.getScreenData(screen);
    bot.processing();
    return Keys.toBits(bot.input());
  }

  /**
   * From 7.0 a bot may have a form that takes a RoundResult, which by default calls the old one.
   */
  void endRound(int round, int p1Hp, int p2Hp, int frames) throws ReflectiveOperationException {
    Method withResult = Versions.methodOfOne(AIInterface.class, "roundEnd");
    if (withResult == null) {
      bot.roundEnd(p1Hp, p2Hp, frames);
      return;
    }
    withResult.invoke(bot,
        withResult.getParameterTypes()[0]
            .getConstructor(int.class, int[].class, int.class)
            .newInstance(round, new int[] {p1Hp, p2Hp}, frames));
  }

  void close() {
    bot.close();
  }

  /** Null if this version lacks the method, or the bot leaves it empty. */
  private Method overridden(String name) throws NoSuchMethodException {
    Method method = Versions.methodOfOne(AIInterface.class, name);
    if (method == null) return null;
    try {
      Method own = bot.getClass().getMethod(name, method.getParameterTypes());
      return own.getDeclaringClass() == AIInterface.class ? null : method;
    } catch (NoClassDefFoundError ofAnotherVersion) {
      return method; // Another of its methods names a class that this version lacks.
    }
  }

  private Object audioData(float[][] channels) throws ReflectiveOperationException {
    return getAudioData.getParameterTypes()[0]
        .getConstructor(float[][].class)
        .newInstance((Object) channels);
  }

  private static FrameData withoutFighters(FrameData frame) throws IllegalAccessException {
    Versions.setIfPresent(FrameData.class, frame, "characterData", new CharacterData[2]);
    Versions.setIfPresent(FrameData.class, frame, "projectileData", new ArrayDeque<>());
    Versions.setIfPresent(FrameData.class, frame, "currentRound", -1);
    return frame;
  }
}
