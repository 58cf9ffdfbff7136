package icebreaker.host;

import fighting.Fighting;
import icebreaker.Keys;
import input.KeyData;
import setting.FlagSetting;
import setting.GameSetting;
import setting.LaunchSetting;
import struct.FrameData;
import struct.GameData;
import struct.Key;

/** The official fight engine, with no display. It reads data/characters in the working folder. */
final class Engine {
  private static final int LIGHTWEIGHT_MODE = 0;

  private final Fighting fighting;
  private int round;
  private int frame;

  Engine(String[] botNames, String[] characterNames, int[] hp, boolean knockouts)
      throws IllegalAccessException {
    Versions.setIfPresent(FlagSetting.class, null, "enableWindow", false);
    Versions.setIfPresent(LaunchSetting.class, null, "processingMode", LIGHTWEIGHT_MODE);
    FlagSetting.muteFlag = true;
    FlagSetting.limitHpFlag = knockouts;
    LaunchSetting.aiNames = botNames;
    LaunchSetting.characterNames = characterNames;
    LaunchSetting.maxHp = hp;
    if (Versions.is6()) Silence.install();
    fighting = new Fighting();
    fighting.initialize();
  }

  /** As the server's -f and -r do. */
  static void setLength(int roundFrames, int rounds) {
    GameSetting.ROUND_FRAME_NUMBER = roundFrames;
    GameSetting.ROUND_MAX = rounds;
  }

  GameData gameData() {
    return new GameData(fighting.getCharacters());
  }

  int round() {
    return round;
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
