package io.plansim.internal.bench.speed;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * Times work by the CPU time of this thread and the collector's pauses, so that other processes
 * disturb it little.
 */
final class Stopwatch {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final List<GarbageCollectorMXBean> COLLECTORS =
      ManagementFactory.getGarbageCollectorMXBeans();

  /** Takes every result, so that the compiler can drop no work. */
  @SuppressWarnings("UnusedVariable")
  private static volatile long sink;

  /** Both for one call. */
  record Lap(double micros, double bytes) {}

  private Stopwatch() {}

  /** Repeats the work for about so long, and at least once. */
  static Lap time(LongSupplier work, double millis) {
    long bytes = THREADS.getCurrentThreadAllocatedBytes();
    long start = nanos();
    long calls = 0;
    long elapsed;
    long results = 0;
    do {
      long batch = 1 + calls / 2;
      for (long call = 0; call < batch; call++) {
        results += work.getAsLong();
      }
      calls += batch;
      elapsed = nanos() - start;
    } while ((double) elapsed < millis * 1e6);
    sink = results;
    return new Lap(
        (double) elapsed / 1e3 / (double) calls,
        (double) (THREADS.getCurrentThreadAllocatedBytes() - bytes) / (double) calls);
  }

  private static long nanos() {
    long nanos = THREADS.getCurrentThreadCpuTime();
    for (int at = 0; at < COLLECTORS.size(); at++) {
      nanos += 1_000_000 * COLLECTORS.get(at).getCollectionTime();
    }
    return nanos;
  }
}
