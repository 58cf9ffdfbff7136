package struct;

import java.util.Deque;

public class FrameData {
  public FrameData() {}
  public FrameData(FrameData frame) {}
  public native CharacterData getCharacter(boolean isP1);
  public native boolean getEmptyFlag();
  public native boolean isFront(boolean isP1);
  public native int getRound();
  public native int getFramesNumber();
  public native int getRemainingFramesNumber();
  public native Deque<AttackData> getProjectiles();
}
