package fighting;

import input.KeyData;
import struct.FrameData;

public class Fighting {
  public native void initialize();
  public native void initRound();
  public native void processingFight(int frame, KeyData keys);
  public native FrameData createFrameData(int frame, int round);
  public native Character[] getCharacters();
}
