import aiinterface.AIInterface;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32;
import struct.FrameData;
import struct.GameData;
import struct.Key;
import struct.ScreenData;

/** Its keys depend on every byte of the small picture, so one wrong pixel changes the game. */
public class Sensor implements AIInterface {
  private final CRC32 seen = new CRC32();
  private final Key key = new Key();
  private ScreenData screen;
  private ScreenData earlier;
  private FrameData frame;
  private boolean sawSomething;

  public int initialize(GameData game, boolean isP1) {
    seen.update(isP1 ? 1 : 2);
    return 0;
  }

  public void getInformation(FrameData shown) {
    frame = shown;
  }

  @Override
  public void getScreenData(ScreenData shown) {
    earlier = screen;
    screen = shown;
  }

  public void processing() {
    LockSupport.parkNanos(2_000_000); // The server can deadlock on an answer that comes at once.
    long bits = 0;
    if (!frame.getEmptyFlag()) {
      byte[] small = screen.getDisplayByteBufferAsBytes(96, 64, true);
      seen.update(small);
      sawSomething |= !Arrays.equals(small, new byte[small.length]);
      if (frame.getFramesNumber() % 50 == 0) {
        seen.update(earlier.getDisplayByteBufferAsBytes(123, 77, false));
        seen.update(screen.getDisplayByteBufferAsBytes(960, 640, true));
      }
      if (frame.getFramesNumber() % 4 != 0) return;
      bits = seen.getValue();
    }
    key.A = bits % 7 == 1;
    key.B = bits % 7 == 2;
    key.U = bits % 11 == 1;
    key.D = bits % 11 > 7;
    key.L = bits % 3 == 1;
    key.R = bits % 3 == 2;
  }

  public Key input() {
    return key;
  }

  public void roundEnd(int p1Hp, int p2Hp, int frames) {
    if (sawSomething) System.out.println("saw something");
  }

  public void close() {}
}
