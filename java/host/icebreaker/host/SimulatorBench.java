package icebreaker.host;

import enumerate.Action;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import simulator.Simulator;
import struct.FrameData;

/** Times the official Simulator on rollouts like those of `icebreaker bench`. */
public final class SimulatorBench {
  private static final int ROLLOUT_FRAMES = 60;
  private static final int ACTIONS_PER_ROLLOUT = 5;
  private static final int START_STATES = 64;
  private static final int FRAMES_BETWEEN_STATES = 20;
  private static final int LAPS = 6;

  private final Random random = new Random(1);
  private final List<FrameData> starts = new ArrayList<>();
  private final Action[] actions = Action.values();
  private final Simulator simulator;
  private long hpSum;

  private SimulatorBench(String character) throws IllegalAccessException {
    Engine engine = new Engine(
        new String[] {"", ""}, new String[] {character, character}, new int[] {400, 400}, true);
    simulator = engine.gameData().getSimulator();
    engine.beginRound();
    for (int frame = 1; starts.size() < START_STATES; frame++) {
      FrameData now = engine.play(random.nextInt(128), random.nextInt(128));
      if (frame % FRAMES_BETWEEN_STATES == 0) starts.add(now);
    }
  }

  /** Takes a character and the seconds in a lap. Prints frames a second, and a checksum. */
  public static void main(String[] arguments) throws IllegalAccessException {
    SimulatorBench bench = new SimulatorBench(arguments[0]);
    double best = 0; // The first laps warm the JIT up.
    for (int lap = 0; lap < LAPS; lap++)
      best = Math.max(best, bench.lap(Double.parseDouble(arguments[1])));
    System.out.println("frames_per_second " + Math.round(best) + " " + bench.hpSum);
  }

  private double lap(double seconds) {
    long start = System.nanoTime();
    long frames = 0;
    while (System.nanoTime() - start < seconds * 1e9) {
      for (FrameData from : starts) {
        hpSum += simulator.simulate(from, true, randomActions(), randomActions(), ROLLOUT_FRAMES)
                     .getCharacter(true)
                     .getHp();
        frames += ROLLOUT_FRAMES;
      }
    }
    return frames * 1e9 / (System.nanoTime() - start);
  }

  private Deque<Action> randomActions() {
    Deque<Action> list = new ArrayDeque<>();
    while (list.size() < ACTIONS_PER_ROLLOUT) list.add(actions[random.nextInt(actions.length)]);
    return list;
  }
}
