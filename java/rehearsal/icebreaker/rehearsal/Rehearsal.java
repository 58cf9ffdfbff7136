package icebreaker.rehearsal;

import aiinterface.AIInterface;
import icebreaker.Keys;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import struct.ScreenData;

/**
 * Calls a packaged jar as the server does, with a recorded game in place of the server.
 *
 * <p>Arguments: the number of games, "lockstep" or "racing", then a bot's name and its script for
 * each of one or two players. Every game has new class loaders. Racing, every seventh frame is
 * missed, and roundEnd and close come while a frame is being processed.
 */
public final class Rehearsal {
  private static final int MISS_ONE_IN = 7;
  /** A dot is printed this often, as a sign of life. */
  private static final int FRAMES_PER_DOT = 100;

  private final String name;
  private final Script script;
  private final ExecutorService botThread = Executors.newSingleThreadExecutor();
  private final StringBuilder keys = new StringBuilder();
  private AIInterface bot;

  private Rehearsal(String name, Script script) throws Exception {
    this.name = name;
    this.script = script;
    botThread.submit(Rehearsal::markThread).get();
  }

  public static void main(String[] arguments) {
    try {
      List<Rehearsal> players = new ArrayList<>();
      for (int i = 2; i < arguments.length; i += 2)
        players.add(new Rehearsal(arguments[i], new Script(arguments[i + 1])));
      printFootprint();
      System.out.println("Rehearsing");
      markThread();
      for (int game = Integer.parseInt(arguments[0]); game > 0; game--) {
        playGame(players, arguments[1].equals("racing"));
        printFootprint();
      }
    } catch (Throwable fault) {
      fault.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  private static void playGame(List<Rehearsal> players, boolean racing) throws Exception {
    for (Rehearsal player : players) player.load();
    List<Future<?>> calls = new ArrayList<>();
    for (int round = 0; round < players.get(0).script.rounds.size(); round++) {
      int frames = players.get(0).script.rounds.get(round).size();
      for (int frame = 0; frame < frames; frame++) {
        if (racing && frame % MISS_ONE_IN == 0) continue;
        await(calls);
        if (frame % FRAMES_PER_DOT == 0) System.out.println(".");
        for (Rehearsal player : players)
          calls.add(player.show(player.script.rounds.get(round).get(frame)));
      }
      if (!racing) await(calls);
      for (Rehearsal player : players) player.bot.roundEnd(0, 0, frames);
    }
    for (Rehearsal player : players) {
      player.bot.close();
      // The server wakes the bot once more.
      List<Script.Frame> last = player.script.rounds.get(player.script.rounds.size() - 1);
      calls.add(player.show(last.get(last.size() - 1)));
    }
    await(calls);
    for (Rehearsal player : players) System.out.println("keys " + player.keys);
  }

  /** Like the server, this never closes a loader. */
  private void load() throws Exception {
    keys.setLength(0);
    URLClassLoader loader =
        new URLClassLoader(new URL[] {new File("data/ai", name + ".jar").toURI().toURL()});
    bot = (AIInterface) loader.loadClass(name).getConstructor().newInstance();
    if (bot.initialize(script, script.isP1) != 0)
      throw new IllegalStateException("initialize did not return 0");
  }

  private Future<?> show(Script.Frame frame) {
    return botThread.submit(() -> {
      bot.getInformation(frame, frame.inControl);
      bot.getScreenData(new ScreenData());
      bot.processing();
      keys.append(String.format("%02x", Keys.toBits(bot.input())));
    });
  }

  private static void await(List<Future<?>> calls) throws Exception {
    for (Future<?> call : calls) call.get();
    calls.clear();
  }

  /** Tells a system-call trace that this thread runs the bot's code from here on. */
  private static boolean markThread() {
    return new File("/icebreaker-bot-thread").exists();
  }

  private static void printFootprint() throws Exception {
    if (!new File("/proc/self/status").exists()) return;
    for (String line : Files.readAllLines(Paths.get("/proc/self/status"))) {
      if (line.matches("(VmRSS|VmHWM|Threads):.*")) System.out.println(line);
    }
  }
}
