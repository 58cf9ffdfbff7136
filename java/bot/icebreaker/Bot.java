package icebreaker;

import aiinterface.AIInterface;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import struct.AudioData;
import struct.FrameData;
import struct.GameData;
import struct.Key;

/**
 * Hands the server's calls to a native player.
 *
 * <p>The server calls from two threads, and goes on calling after close(), so each call holds this
 * object's lock. Nothing is thrown to the server: a fault is reported once, and the bot then plays
 * neutral.
 */
public class Bot implements AIInterface {
  private final String name;
  private final DataFolder folder;
  private final ByteBuffer message = Wire.frameBuffer();
  private final Timing timing = new Timing();
  private final Hearing hearing = new Hearing();

  /** The native player, or 0 when there is none. */
  private long player;
  /** Empty if nothing is kept of this opponent. */
  private String memoryName;
  private FrameData frame;
  private boolean inControl;
  private boolean listens;
  private int keyBits;

  protected Bot(String name) {
    this.name = name;
    this.folder = new DataFolder(name);
  }

  @Override
  public synchronized int initialize(GameData game, boolean isP1) {
    long start = System.nanoTime();
    try {
      release();
      Native.load(folder);
      memoryName = memoryName(game, !isP1);
      Map<String, byte[]> files = folder.read(memoryName, this::report);
      List<SoundFile> sounds = SoundFile.decode(files, this::report);
      player = Native.open(Wire.setup(game, isP1, memoryName, files, sounds));
      listens = Native.listens(player) != 0;
      if (player == 0) throw new OutOfMemoryError("no room for the native player");
      passOnReports();
    } catch (Throwable fault) {
      fail("initialize", fault);
    }
    timing.initialized(Timing.nanosSince(start));
    return 0;
  }

  /** Only servers that have no control flag to give call this form. */
  @Override
  public void getInformation(FrameData frame) {
    getInformation(frame, true);
  }

  @Override
  public synchronized void getInformation(FrameData frame, boolean inControl) {
    this.frame = frame;
    this.inControl = inControl;
  }

  /** The nonDelay servers call this form. The undelayed frame is never read. */
  public void getInformation(FrameData frame, boolean inControl, FrameData undelayed) {
    getInformation(frame, inControl);
  }

  /** Servers from 5.2 on call this. */
  public synchronized void getAudioData(AudioData audio) {
    hearing.take(audio);
  }

  @Override
  public synchronized void processing() {
    keyBits = 0;
    if (player == 0) return;
    long start = System.nanoTime();
    try {
      listens |= Hearing.hidesFighters(frame);
      int shown = listens ? hearing.write(frame, inControl, message)
                          : Wire.frame(frame, inControl, message);
      keyBits = listens ? Native.hear(player, message, message.position())
                        : Native.act(player, message, message.position());
      if ((keyBits & Native.HAS_REPORTS) != 0) passOnReports();
      timing.decided(shown, Timing.nanosSince(start));
    } catch (Throwable fault) {
      fail("processing", fault);
    }
  }

  @Override
  public synchronized Key input() {
    return Keys.fromBits(keyBits);
  }

  @Override
  public synchronized void roundEnd(int p1Hp, int p2Hp, int frames) {
    if (player != 0) Native.roundEnd(player, p1Hp, p2Hp, frames);
  }

  @Override
  public synchronized void close() {
    if (player == 0) return;
    try {
      byte[] memory = Native.close(player);
      passOnReports();
      if (Boolean.getBoolean("icebreaker.timing")) report(timing.summary());
      if (memory.length > 0 && !memoryName.isEmpty()) folder.write(memoryName, memory);
    } catch (IOException fault) {
      report("could not keep what it learned: " + fault);
    } catch (Throwable fault) {
      fail("close", fault);
    }
    release();
  }

  /** In a round robin (-a) the server gives every player the keyboard's name. */
  private String memoryName(GameData game, boolean opponentIsP1) {
    String opponent = game.getAiName(opponentIsP1);
    if (!"KeyBoard".equalsIgnoreCase(opponent))
      return DataFolder.memoryName(opponent, game.getCharacterName(opponentIsP1));
    report("is not told who its opponent is, so it plays as in Standard and keeps no memory.");
    return "";
  }

  private void release() {
    if (player != 0) Native.free(player);
    player = 0;
    keyBits = 0;
  }

  private void fail(String during, Throwable fault) {
    release();
    report("failed in " + during + " and plays neutral from here: " + fault);
  }

  private void passOnReports() {
    for (String line : new String(Native.takeReports(player), StandardCharsets.UTF_8).split("\n")) {
      if (!line.isEmpty()) report(line);
    }
  }

  private void report(String line) {
    System.err.println(name + ": " + line);
  }
}
