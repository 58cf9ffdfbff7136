import aiinterface.AIInterface;
import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import struct.FrameData;
import struct.GameData;
import struct.Key;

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
    return 0;
  }

  @Override
  public void getInformation(FrameData frame) {}

  @Override
  public void processing() {
    if (++calls < 200) return;
    if (name.equals("Thrower")) throw new IllegalStateException("out of ideas");
    if (name.equals("Quitter")) System.exit(3);
    while (name.equals("Hanger")) Thread.yield();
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
