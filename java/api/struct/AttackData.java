package struct;

public class AttackData {
  public native HitArea getSettingHitArea();
  public native HitArea getCurrentHitArea();
  public native int getSettingSpeedX();
  public native int getSettingSpeedY();
  public native int getStartUp();
  public native int getActive();
  public native int getHitDamage();
  public native int getGuardDamage();
  public native int getStartAddEnergy();
  public native int getHitAddEnergy();
  public native int getGuardAddEnergy();
  public native int getGiveEnergy();
  public native int getImpactX();
  public native int getImpactY();
  public native int getGiveGuardRecov();
  public native int getAttackType();
  public native int getCurrentFrame();
  public native int getSpeedX();
  public native boolean isDownProp();
  public native boolean isPlayerNumber();
}
