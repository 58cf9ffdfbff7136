import aiinterface.AIInterface;
import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import struct.FrameData;
import struct.GameData;
import struct.Key;
import struct.ScreenData;

/** Somebody else's bot. It talks, writes to aiData, and does whatever its name says. */
public class Misfit implements AIInterface {
  private String name;
  private int calls;

  @Override
  public int initialize(GameData game, boolean isP1) {
    name = game.getAiName(isP1);
    System.out.println(
        name + " meets " + game.getAiName(!isP1) + " with " + game.getCharacterName(isP1));
    try (FileWriter notes = new FileWriter(new File("data/aiData/Misfit/notes.txt"), true)) {
      notes.write(" and more");
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
    if (name.equals("Moaner")) new IOException("no weights").printStackTrace();
    if (name.equals("Borrower")) borrow();
    return 0;
  }

  private static void borrow() {
    try {
      Class.forName("Helper");
    } catch (ClassNotFoundException fault) {
      throw new IllegalStateException(fault);
    }
  }

  @Override
  public void getScreenData(ScreenData screen) {
    if (!name.equals("Looker") || calls > 5) return;
    if (screen.getDisplayByteBufferAsBytes().length != 960 * 640 * 3
        || !Arrays.equals(screen.getDisplayByteBufferAsBytes(96, 64, true), new byte[96 * 64])
        || !Arrays.equals(screen.getDisplayByteBufferAsBytes(6, 4, false), new byte[6 * 4 * 3]))
      throw new IllegalStateException("not the black screen of the break");
  }

  @Override
  public void getInformation(FrameData frame) {}

  @Override
  public void processing() {
    if (name.equals("Dawdler")) think(50_000_000);
    if (++calls < 200) return;
    if (name.equals("Fumbler")) new ArrayList<Key>().get(0);
    if (name.equals("Thrower")) throw new IllegalStateException("out of ideas");
    if (name.equals("Quitter")) System.exit(3);
    while (name.equals("Hanger")) Thread.yield();
  }

  private static void think(long nanoseconds) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long end = clock.getCurrentThreadCpuTime() + nanoseconds;
    while (clock.getCurrentThreadCpuTime() < end) Thread.yield();
  }

  @Override
  public Key input() {
    return new Key();
  }

  @Override
  public void roundEnd(int p1Hp, int p2Hp, int frames) {}

  @Override
  public void close() {}
}
