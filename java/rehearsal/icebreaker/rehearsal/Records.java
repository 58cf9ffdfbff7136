package icebreaker.rehearsal;

import enumerate.Action;
import enumerate.State;
import java.nio.ByteBuffer;
import struct.AttackData;
import struct.CharacterData;
import struct.HitArea;
import struct.MotionData;

/** The server's records, filled from the numbers of a message in native/wire.cpp's order. */
final class Records {
  private Records() {}

  // clang-format off
  static final class Motion extends MotionData {
    private final int[] v;

    Motion(ByteBuffer in) { v = take(in, 32); }

    @Override public int getFrameNumber() { return v[0]; }
    @Override public int getSpeedX() { return v[1]; }
    @Override public int getSpeedY() { return v[2]; }
    @Override public HitArea getCharacterHitArea() { return box(v[3], v[4], v[5], v[6]); }
    @Override public State getState() { return State.values()[v[7]]; }
    @Override public HitArea getAttackHitArea() { return box(v[8], v[9], v[10], v[11]); }
    @Override public int getAttackSpeedX() { return v[12]; }
    @Override public int getAttackSpeedY() { return v[13]; }
    @Override public int getAttackStartUp() { return v[14]; }
    @Override public int getAttackActive() { return v[15]; }
    @Override public int getAttackHitDamage() { return v[16]; }
    @Override public int getAttackGuardDamage() { return v[17]; }
    @Override public int getAttackStartAddEnergy() { return v[18]; }
    @Override public int getAttackHitAddEnergy() { return v[19]; }
    @Override public int getAttackGuardAddEnergy() { return v[20]; }
    @Override public int getAttackGiveEnergy() { return v[21]; }
    @Override public int getAttackImpactX() { return v[22]; }
    @Override public int getAttackImpactY() { return v[23]; }
    @Override public int getAttackGiveGuardRecov() { return v[24]; }
    @Override public int getAttackType() { return v[25]; }
    @Override public boolean isAttackDownProp() { return v[26] != 0; }
    @Override public int getCancelAbleFrame() { return v[27]; }
    @Override public int getCancelAbleMotionLevel() { return v[28]; }
    @Override public int getMotionLevel() { return v[29]; }
    @Override public boolean isControl() { return v[30] != 0; }
    @Override public boolean isLandingFlag() { return v[31] != 0; }
  }

  static final class Attack extends AttackData {
    private final int[] v;

    Attack(ByteBuffer in) { v = take(in, 24); }

    @Override public HitArea getSettingHitArea() { return box(v[0], v[1], v[2], v[3]); }
    @Override public int getSettingSpeedX() { return v[4]; }
    @Override public int getSettingSpeedY() { return v[5]; }
    @Override public int getStartUp() { return v[6]; }
    @Override public int getActive() { return v[7]; }
    @Override public int getHitDamage() { return v[8]; }
    @Override public int getGuardDamage() { return v[9]; }
    @Override public int getStartAddEnergy() { return v[10]; }
    @Override public int getHitAddEnergy() { return v[11]; }
    @Override public int getGuardAddEnergy() { return v[12]; }
    @Override public int getGiveEnergy() { return v[13]; }
    @Override public int getImpactX() { return v[14]; }
    @Override public int getImpactY() { return v[15]; }
    @Override public int getGiveGuardRecov() { return v[16]; }
    @Override public int getAttackType() { return v[17]; }
    @Override public boolean isDownProp() { return v[18] != 0; }
    @Override public HitArea getCurrentHitArea() {
      return box(v[19], v[19] + v[1] - v[0], v[20], v[20] + v[3] - v[2]);
    }
    @Override public int getCurrentFrame() { return v[21]; }
    @Override public int getSpeedX() { return v[22]; }
    @Override public boolean isPlayerNumber() { return v[23] == 0; }
  }

  static final class Fighter extends CharacterData {
    private final int[] v;
    private final AttackData attack;

    Fighter(ByteBuffer in) { v = take(in, 17); attack = new Attack(in); }

    @Override public int getHp() { return v[0]; }
    @Override public int getEnergy() { return v[1]; }
    @Override public int getX() { return v[2]; }
    @Override public int getY() { return v[3]; }
    @Override public int getSpeedX() { return v[4]; }
    @Override public int getSpeedY() { return v[5]; }
    @Override public int getRemainingFrame() { return v[6]; }
    @Override public int getHitCount() { return v[7]; }
    @Override public int getLastHitFrame() { return v[8]; }
    @Override public Action getAction() { return Action.values()[v[9]]; }
    @Override public State getState() { return State.values()[v[10]]; }
    @Override public boolean isFront() { return v[11] != 0; }
    @Override public boolean isControl() { return v[12] != 0; }
    @Override public boolean isHitConfirm() { return v[13] != 0; }
    @Override public int getGraphicSizeX() { return v[14]; }
    @Override public int getGraphicSizeY() { return v[15]; }
    @Override public int getGraphicAdjustX() { return v[16]; }
    @Override public AttackData getAttack() { return attack; }
  }

  private static HitArea box(int left, int right, int top, int bottom) {
    return new HitArea() {
      @Override public int getLeft() { return left; }
      @Override public int getRight() { return right; }
      @Override public int getTop() { return top; }
      @Override public int getBottom() { return bottom; }
    };
  }
  // clang-format on

  private static int[] take(ByteBuffer in, int count) {
    int[] values = new int[count];
    for (int i = 0; i < count; i++) values[i] = in.getInt();
    return values;
  }
}
