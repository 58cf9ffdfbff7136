package icebreaker;

import java.util.Locale;

/** How long decisions took, JNI included, and how many frames were missed. */
final class Timing {
  private static final int NANOS_PER_BUCKET = 10_000;
  private static final int NANOS_PER_FRAME = 16_500_000;

  /** For tests, what every call is taken to last. */
  private static final String TEST_CLOCK = System.getenv("ICEBREAKER_TEST_CLOCK");

  private final int[] buckets = new int[10_000];
  private long initializeNanos;
  private int decisions;
  private int missed;
  private long overrun;
  private int lastShown = -1;

  static long nanosSince(long start) {
    return TEST_CLOCK == null ? System.nanoTime() - start : Long.parseLong(TEST_CLOCK);
  }

  void initialized(long nanos) {
    initializeNanos = nanos;
  }

  /** The frame shown is -1 if it was empty. */
  void decided(int shown, long nanos) {
    if (shown >= 0) {
      missed += Math.max(0, shown - lastShown - 1);
      overrun += nanos / NANOS_PER_FRAME;
      decisions++;
      buckets[(int) Math.min(nanos / NANOS_PER_BUCKET, buckets.length - 1)]++;
    }
    lastShown = shown;
  }

  String summary() {
    return String.format(Locale.ROOT,
        "timing {\"initialize_ms\":%.1f,\"decisions\":%d,\"missed_frames\":%d,"
            + "\"overrun_frames\":%d,\"p50_ms\":%.2f,\"p99_ms\":%.2f}",
        initializeNanos / 1e6, decisions, missed, overrun, percentileMillis(0.5),
        percentileMillis(0.99));
  }

  private double percentileMillis(double share) {
    int bucket = 0;
    for (int seen = 0; seen < share * decisions; bucket++) seen += buckets[bucket];
    return bucket * (NANOS_PER_BUCKET / 1e6);
  }
}
