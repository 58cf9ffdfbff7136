package aiinterface;

import struct.FrameData;
import struct.GameData;
import struct.Key;
import struct.ScreenData;

public interface AIInterface {
  int initialize(GameData game, boolean isP1);
  void getInformation(FrameData frame);
  default void getInformation(FrameData frame, boolean inControl) {
    getInformation(frame);
  }
  default void getScreenData(ScreenData screen) {}
  void processing();
  Key input();
  void roundEnd(int p1Hp, int p2Hp, int frames);
  void close();
}
