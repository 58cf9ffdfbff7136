package icebreaker.host;

import fighting.Fighting;
import icebreaker.Keys;
import input.KeyData;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import setting.FlagSetting;
import setting.LaunchSetting;
import struct.FrameData;
import struct.GameData;
import struct.Key;
import struct.ScreenData;

/** The official fight engine, with no display. It reads data/characters in the working folder. */
final class Engine {
  private static final int SCREEN_BYTES = 960 * 640 * 3;

  private final Fighting fighting;
  private int round;
  private int frame;

  Engine(String[] botNames, String[] characterNames, int[] hp, boolean knockouts) {
    FlagSetting.enableWindow = false;
    FlagSetting.muteFlag = true;
    FlagSetting.limitHpFlag = knockouts;
    LaunchSetting.aiNames = botNames;
    LaunchSetting.characterNames = characterNames;
    LaunchSetting.maxHp = hp;
    fighting = new Fighting();
    fighting.initialize();
  }

  /**
   * The black picture that the server shows under --disable-window. ScreenData's constructor reads
   * from OpenGL, and would crash without a display, so it is not run.
   */
  static ScreenData blankScreen() throws ReflectiveOperationException {
    Class<?> unsafe = Class.forName("sun.misc.Unsafe");
    Field instance = unsafe.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object screen = unsafe.getMethod("allocateInstance", Class.class)
                        .invoke(instance.get(null), ScreenData.class);
    Field pixels = ScreenData.class.getDeclaredField("displayByteBuffer");
    pixels.setAccessible(true);
    pixels.set(screen, ByteBuffer.allocateDirect(SCREEN_BYTES));
    return (ScreenData) screen;
  }

  GameData gameData() {
    return new GameData(fighting.getCharacters());
  }

  void beginRound() {
    fighting.initRound();
    round++;
    frame = 0;
  }

  FrameData play(int p1Key, int p2Key) {
    fighting.processingFight(
        frame, new KeyData(new Key[] {Keys.fromBits(p1Key), Keys.fromBits(p2Key)}));
    return new FrameData(fighting.createFrameData(frame++, round));
  }
}
