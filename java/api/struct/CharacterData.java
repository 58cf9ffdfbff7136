package struct;

import enumerate.Action;
import enumerate.State;

public class CharacterData {
  public native int getHp();
  public native int getEnergy();
  public native int getX();
  public native int getY();
  public native int getSpeedX();
  public native int getSpeedY();
  public native int getRemainingFrame();
  public native int getHitCount();
  public native int getLastHitFrame();
  public native int getGraphicSizeX();
  public native int getGraphicSizeY();
  public native int getGraphicAdjustX();
  public native Action getAction();
  public native State getState();
  public native AttackData getAttack();
  public native boolean isFront();
  public native boolean isControl();
  public native boolean isHitConfirm();
}
