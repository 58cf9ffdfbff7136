package struct;

import enumerate.State;

public class MotionData {
  public native HitArea getCharacterHitArea();
  public native HitArea getAttackHitArea();
  public native State getState();
  public native int getFrameNumber();
  public native int getSpeedX();
  public native int getSpeedY();
  public native int getAttackSpeedX();
  public native int getAttackSpeedY();
  public native int getAttackStartUp();
  public native int getAttackActive();
  public native int getAttackHitDamage();
  public native int getAttackGuardDamage();
  public native int getAttackStartAddEnergy();
  public native int getAttackHitAddEnergy();
  public native int getAttackGuardAddEnergy();
  public native int getAttackGiveEnergy();
  public native int getAttackImpactX();
  public native int getAttackImpactY();
  public native int getAttackGiveGuardRecov();
  public native int getAttackType();
  public native int getCancelAbleFrame();
  public native int getCancelAbleMotionLevel();
  public native int getMotionLevel();
  public native boolean isAttackDownProp();
  public native boolean isControl();
  public native boolean isLandingFlag();
}
