package io.plansim.internal.engine.yql.jobs;

import static io.plansim.internal.engine.yql.settings.JobSettings.DEFAULT_MEMORY_LIMIT;
import static io.plansim.internal.engine.yql.settings.JobSettings.EXTRA_TMPFS_SIZE;
import static io.plansim.internal.engine.yql.settings.JobSettings.LLVM_MEM_SIZE;
import static io.plansim.internal.engine.yql.settings.JobSettings.USE_TMPFS;
import static io.plansim.internal.engine.yql.settings.QuerySettings.BLOCK_ENGINE;
import static io.plansim.internal.number.Units.GIB;
import static io.plansim.internal.number.Units.MIB;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.yql.flow.Load;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.settings.Options;
import io.plansim.internal.number.Saturating;

/** The memory limit that the engine asks for a job. Its files and binary come on top. */
public final class JobMemory {
  private static final long BASE = 128 * MIB;
  private static final long BUFFER_PER_STREAM = 46 * MIB;
  private static final long TMPFS_WHEN_UNSET = 8 * MIB;
  private static final long BLOCK_RESERVE = GIB;

  private JobMemory() {}

  /** The larger of its jobs' limits; 0 for an operation that runs no code of the script. */
  public static long limit(Operation operation, Reasons why) {
    if (!operation.type().runsCode()) {
      return 0;
    }
    return Math.max(limit(operation.firstJob(), why), limit(operation.lastJob(), why));
  }

  static long limit(Load job, Reasons why) {
    long streams = 2 * BUFFER_PER_STREAM;
    long blocks = why.get(BLOCK_ENGINE) == Options.BlockEngine.DISABLE ? 0 : BLOCK_RESERVE;
    long needed =
        Saturating.add(Saturating.add(job.extraMemory(), tmpfs(why)), BASE + streams + blocks);
    long compiling = Saturating.add(why.get(LLVM_MEM_SIZE), streams);
    return Math.max(why.get(DEFAULT_MEMORY_LIMIT), Math.max(needed, compiling));
  }

  static long tmpfs(Reasons why) {
    if (!why.get(USE_TMPFS)) {
      return 0;
    }
    return why.isSet(EXTRA_TMPFS_SIZE) ? why.get(EXTRA_TMPFS_SIZE) : TMPFS_WHEN_UNSET;
  }
}
