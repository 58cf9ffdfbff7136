package simulator;

import enumerate.Action;
import java.util.Deque;
import struct.FrameData;

public class Simulator {
  public native FrameData simulate(
      FrameData frame, boolean isP1, Deque<Action> own, Deque<Action> theirs, int frames);
}
