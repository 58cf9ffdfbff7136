import aiinterface.AIInterface;
import struct.AudioData;
import struct.FrameData;
import struct.GameData;
import struct.Key;

/** For FightingICE 5.2 and later. It counts its calls, and prints the counts at the end. */
public class Listener implements AIInterface {
  private int heard;
  private int undelayed;
  private int asked;
  private int shownFrame;
  private int peeks;

  public int initialize(GameData game, boolean isP1) {
    return 0;
  }

  public void getInformation(FrameData frame) {}

  public void getInformation(FrameData frame, boolean inControl) {
    shownFrame = frame.getFramesNumber();
  }

  public void getNonDelayFrameData(FrameData frame) {
    ++undelayed;
    if (frame.getFramesNumber() != shownFrame) ++peeks;
  }

  public void getAudioData(AudioData audio) {
    if (audio.getRawData().length == 2) ++heard;
  }

  public void processing() {
    ++asked;
  }

  public Key input() {
    return new Key();
  }

  public void roundEnd(int p1Hp, int p2Hp, int frames) {}

  public void close() {
    System.out.println(
        "asked " + asked + " heard " + heard + " undelayed " + undelayed + " peeks " + peeks);
  }
}
