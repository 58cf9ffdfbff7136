package struct;

import java.util.ArrayList;
import simulator.Simulator;

public class GameData {
  public GameData() {}
  public GameData(fighting.Character[] characters) {}
  public native ArrayList<MotionData> getMotionData(boolean isP1);
  public native int getMaxHP(boolean isP1);
  public native String getCharacterName(boolean isP1);
  public native String getAiName(boolean isP1);
  public native Simulator getSimulator();
}
