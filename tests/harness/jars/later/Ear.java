import aiinterface.AIInterface;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import struct.AudioData;
import struct.FrameData;
import struct.GameData;
import struct.Key;

/** For FightingICE 5.2 and later. Its keys depend on how loud each frame was in each ear. */
public class Ear implements AIInterface {
  private final Key key = new Key();
  private long heard;
  private FrameData frame;

  public int initialize(GameData game, boolean isP1) {
    heard = isP1 ? 1 : 2;
    return 0;
  }

  public void getInformation(FrameData shown) {
    frame = shown;
  }

  public void getInformation(FrameData shown, boolean inControl) {
    frame = shown;
  }

  public void getAudioData(AudioData audio) {
    if (frame.getEmptyFlag()) return;
    for (float[] channel : audio.getRawData()) {
      double power = 1e-3;
      for (float sample : channel) power += sample * sample;
      heard = 31 * heard + Math.getExponent(power);
    }
  }

  public void processing() {
    LockSupport.parkNanos(2_000_000); // The server can deadlock on an answer that comes at once.
    if (frame.getEmptyFlag()) key.empty();
    if (frame.getEmptyFlag() || frame.getFramesNumber() % 4 != 0) return;
    Random dice = new Random(heard);
    key.A = dice.nextInt(7) == 0;
    key.B = dice.nextInt(7) == 0;
    key.U = dice.nextInt(11) == 0;
    key.D = dice.nextInt(3) == 0;
    key.L = dice.nextInt(3) == 0;
    key.R = dice.nextInt(3) == 0;
  }

  public Key input() {
    return key;
  }

  public void roundEnd(int p1Hp, int p2Hp, int frames) {}

  public void close() {}
}
