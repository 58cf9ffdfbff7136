package icebreaker.host;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** The processor time of this thread, for a bot that is loaded after this is made. */
final class ThinkingTime {
  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final long startedBefore = threads.getTotalStartedThreadCount();
  private final int aliveBefore = threads.getThreadCount();
  private long start;

  void start() {
    start = threads.getCurrentThreadCpuTime();
  }

  /** Since start(). It is -1 once the bot has started a thread, which may think for it. */
  int microseconds() {
    if (threads.getTotalStartedThreadCount() > startedBefore) return -1;
    return (int) Math.min((threads.getCurrentThreadCpuTime() - start) / 1000, Integer.MAX_VALUE);
  }

  int threadsLeftRunning() {
    return Math.max(0, threads.getThreadCount() - aliveBefore);
  }
}
