package icebreaker;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import struct.AttackData;
import struct.CharacterData;
import struct.FrameData;
import struct.GameData;
import struct.HitArea;
import struct.MotionData;

/** Writes the messages that native/wire.cpp reads. Most getters copy, so each is called once. */
final class Wire {
  private static final int VERSION = 2;
  private static final boolean[] SIDES = {true, false};
  private static final int DEFAULT_DEADLINE_MICROS = 4000;
  /** Both characters' motions, and the names. */
  private static final int SETUP_BYTES = 1 << 16;
  /** Room for more projectiles than the simulator takes, so that it is the one to say so. */
  private static final int FRAME_BYTES = 1 << 16;

  private Wire() {}

  static ByteBuffer frameBuffer() {
    return ByteBuffer.allocateDirect(FRAME_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] setup(GameData game, boolean isP1, String memoryName, Map<String, byte[]> files,
      List<SoundFile> sounds) throws IOException {
    byte[] profile = Resources.read("profile.json");
    for (String name :
        new String(Resources.read("built-in.txt"), StandardCharsets.UTF_8).split("\n")) {
      if (!name.isEmpty()) files.put(name, Resources.read(name));
    }
    int size = SETUP_BYTES + profile.length;
    for (Map.Entry<String, byte[]> file : files.entrySet())
      size += 8 + 4 * file.getKey().length() + file.getValue().length;
    for (SoundFile sound : sounds) size += 16 + 4 * sound.name.length() + sound.samples.length;
    ByteBuffer out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    out.putInt(VERSION).putLong(Long.getLong("icebreaker.seed", System.nanoTime()));
    put(out, flag(!isP1), Integer.getInteger("icebreaker.deadline", DEFAULT_DEADLINE_MICROS));
    put(out, profile);
    put(out, memoryName);
    for (boolean side : SIDES) {
      put(out, game.getAiName(side));
      put(out, game.getCharacterName(side));
      put(out, game.getMaxHP(side), flag(true)); // Its motions follow.
      for (MotionData motion : game.getMotionData(side)) put(out, motion);
    }
    put(out, files.size());
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      put(out, file.getKey());
      put(out, file.getValue());
    }
    put(out, sounds.size());
    for (SoundFile sound : sounds) {
      put(out, sound.name);
      put(out, sound.rate, sound.channels);
      put(out, sound.samples);
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  /** Returns the frame's number, or -1 if it is empty. */
  static int frame(FrameData frame, boolean inControl, ByteBuffer out) {
    out.clear();
    boolean empty = frame == null || frame.getEmptyFlag();
    put(out, flag(inControl), flag(empty));
    if (empty) return -1;
    int number = frame.getFramesNumber();
    int roundFrames =
        (int) Math.min((long) number + frame.getRemainingFramesNumber(), Integer.MAX_VALUE);
    put(out, frame.getRound(), roundFrames, number + 1);
    put(out, frame.getCharacter(true));
    put(out, frame.getCharacter(false));
    Deque<AttackData> projectiles = frame.getProjectiles();
    put(out, projectiles.size());
    for (AttackData projectile : projectiles) put(out, projectile);
    return number;
  }

  private static void put(ByteBuffer out, MotionData m) {
    put(out, m.getFrameNumber(), m.getSpeedX(), m.getSpeedY());
    put(out, m.getCharacterHitArea());
    put(out, m.getState().ordinal());
    put(out, m.getAttackHitArea());
    put(out, m.getAttackSpeedX(), m.getAttackSpeedY(), m.getAttackStartUp(), m.getAttackActive(),
        m.getAttackHitDamage(), m.getAttackGuardDamage(), m.getAttackStartAddEnergy(),
        m.getAttackHitAddEnergy(), m.getAttackGuardAddEnergy(), m.getAttackGiveEnergy(),
        m.getAttackImpactX(), m.getAttackImpactY(), m.getAttackGiveGuardRecov(), m.getAttackType(),
        flag(m.isAttackDownProp()), m.getCancelAbleFrame(), m.getCancelAbleMotionLevel(),
        m.getMotionLevel(), flag(m.isControl()), flag(m.isLandingFlag()));
  }

  private static void put(ByteBuffer out, CharacterData c) {
    put(out, c.getHp(), c.getEnergy(), c.getX(), c.getY(), c.getSpeedX(), c.getSpeedY(),
        c.getRemainingFrame(), c.getHitCount(), c.getLastHitFrame(), c.getAction().ordinal(),
        c.getState().ordinal(), flag(c.isFront()), flag(c.isControl()), flag(c.isHitConfirm()),
        c.getGraphicSizeX(), c.getGraphicSizeY(), c.getGraphicAdjustX());
    put(out, c.getAttack());
  }

  private static void put(ByteBuffer out, AttackData a) {
    HitArea now = a.getCurrentHitArea();
    put(out, a.getSettingHitArea());
    put(out, a.getSettingSpeedX(), a.getSettingSpeedY(), a.getStartUp(), a.getActive(),
        a.getHitDamage(), a.getGuardDamage(), a.getStartAddEnergy(), a.getHitAddEnergy(),
        a.getGuardAddEnergy(), a.getGiveEnergy(), a.getImpactX(), a.getImpactY(),
        a.getGiveGuardRecov(), a.getAttackType(), flag(a.isDownProp()), now.getLeft(), now.getTop(),
        a.getCurrentFrame(), a.getSpeedX(), flag(!a.isPlayerNumber()));
  }

  private static void put(ByteBuffer out, HitArea box) {
    put(out, box.getLeft(), box.getRight(), box.getTop(), box.getBottom());
  }

  private static void put(ByteBuffer out, String text) {
    put(out, String.valueOf(text).getBytes(StandardCharsets.UTF_8));
  }

  private static void put(ByteBuffer out, byte[] bytes) {
    out.putInt(bytes.length).put(bytes);
  }

  private static void put(ByteBuffer out, int... values) {
    for (int value : values) out.putInt(value);
  }

  private static int flag(boolean value) {
    return value ? 1 : 0;
  }
}
