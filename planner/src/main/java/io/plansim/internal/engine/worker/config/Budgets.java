package io.plansim.internal.engine.worker.config;

import static io.plansim.internal.engine.worker.config.WorkerSettings.CPU_MILLICORES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.MEMORY_BYTES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.QUERY_MEMORY_BYTES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.SPILL_BYTES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.THREADS;
import static io.plansim.internal.engine.worker.config.WorkerSettings.WRITE_PARALLELISM;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingReader;

/**
 * What the engine is given. The worker's reference says that an unset budget follows from the
 * allocation but not how; these formulas fit its examples, and are assumed.
 */
public final class Budgets {
  static final long MILLICORES_PER_THREAD = 1000;

  private Budgets() {}

  public static long threads(SettingReader settings) {
    // Read in any case: an allocation needs it, so lint must not call it idle.
    long millicores = settings.get(CPU_MILLICORES);
    return settings.isSet(THREADS)
        ? settings.get(THREADS)
        : Math.max(1, millicores / MILLICORES_PER_THREAD);
  }

  public static long queryMemoryBytes(SettingReader settings) {
    return settings.isSet(QUERY_MEMORY_BYTES)
        ? settings.get(QUERY_MEMORY_BYTES)
        : settings.get(MEMORY_BYTES) / 2;
  }

  public static long spillBytes(SettingReader settings) {
    return settings.isSet(SPILL_BYTES)
        ? settings.get(SPILL_BYTES)
        : Saturating.multiply(settings.get(MEMORY_BYTES), 4);
  }

  public static long writers(SettingReader settings) {
    return settings.isSet(WRITE_PARALLELISM) ? settings.get(WRITE_PARALLELISM) : threads(settings);
  }

  /** Marks the open decision as assumed if the thread count is derived. */
  public static void restsOnThreads(Reasons why) {
    restsOn(THREADS, "threads is unset, and taken to be one for each whole core", why);
  }

  public static void restsOnQueryMemory(Reasons why) {
    restsOn(
        QUERY_MEMORY_BYTES,
        "query_memory_bytes is unset, and taken to be half of memory_bytes",
        why);
  }

  public static void restsOnSpillBytes(Reasons why) {
    restsOn(SPILL_BYTES, "spill_bytes is unset, and taken to be 4 times memory_bytes", why);
  }

  private static void restsOn(Setting budget, String derivation, Reasons why) {
    if (why.explaining() && !why.isSet(budget)) {
      why.assumed(derivation);
    }
  }
}
