package io.plansim.internal.engine.yql.jobs;

import static io.plansim.internal.engine.yql.settings.JobSettings.COMMON_JOIN_CORE_LIMIT;
import static io.plansim.internal.engine.yql.settings.JobSettings.DEFAULT_MEMORY_LIMIT;
import static io.plansim.internal.engine.yql.settings.JobSettings.EXTRA_TMPFS_SIZE;
import static io.plansim.internal.engine.yql.settings.JobSettings.LLVM_MEM_SIZE;
import static io.plansim.internal.engine.yql.settings.JobSettings.SWITCH_LIMIT;
import static io.plansim.internal.engine.yql.settings.JobSettings.USE_TMPFS;
import static io.plansim.internal.engine.yql.settings.OperationSettings.COMBINE_CORE_LIMIT;
import static io.plansim.internal.engine.yql.settings.QuerySettings.BLOCK_ENGINE;
import static io.plansim.internal.number.Units.GIB;
import static io.plansim.internal.number.Units.MIB;

import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.yql.flow.Code;
import io.plansim.internal.engine.yql.flow.Load;
import io.plansim.internal.engine.yql.flow.MemoryUse;
import io.plansim.internal.engine.yql.flow.Operation;
import io.plansim.internal.engine.yql.flow.OperationType;
import io.plansim.internal.engine.yql.settings.Options;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.settings.Setting;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The memory limit that the engine asks for a job. Its files and binary come on top. For explaining
 * runs only.
 */
public final class JobMemory {
  private static final long BASE = 128 * MIB;

  /** The codec's buffer for all inputs, and for each output. */
  public static final long BUFFER_PER_STREAM = 46 * MIB;

  private static final long TMPFS_WHEN_UNSET = 8 * MIB;
  private static final long BLOCK_RESERVE = GIB;

  /** One term of the sum, with the pragma that sets it. */
  private record Part(String name, long bytes, @Nullable Setting setting) {
    String text() {
      return name
          + " "
          + Units.bytes((double) bytes)
          + (setting == null ? "" : " (" + setting.name() + ")");
    }
  }

  private JobMemory() {}

  /** The larger of its jobs' limits; 0 for an operation that runs no code of the script. */
  public static long limit(Operation operation, Reasons why) {
    if (!operation.type().runsCode()) {
      return 0;
    }
    return Math.max(
        limit(operation, operation.firstJob(), why), limit(operation, operation.lastJob(), why));
  }

  static long limit(Operation operation, Load job, Reasons why) {
    return Math.max(
        why.get(DEFAULT_MEMORY_LIMIT),
        Math.max(sum(parts(operation, job, why)), compiling(operation, job, why)));
  }

  /** Says what the limit of each kind of job is made of. */
  public static void explain(Operation operation, Reasons why) {
    if (operation.type() == OperationType.MAP || operation.is(Operation.Trait.MAPS)) {
      explain("mapper", operation, operation.mapper(), why);
    }
    if (operation.type().runsCode() && operation.type() != OperationType.MAP) {
      explain("reducer", operation, operation.reducer(), why);
    }
  }

  private static void explain(String role, Operation operation, Load job, Reasons why) {
    List<Part> parts = parts(operation, job, why);
    long limit = limit(operation, job, why);
    String sum = parts.stream().map(Part::text).collect(Collectors.joining(" + "));
    if (limit > sum(parts)) {
      String floor =
          limit == why.get(DEFAULT_MEMORY_LIMIT)
              ? why.value(DEFAULT_MEMORY_LIMIT).toString()
              : why.value(LLVM_MEM_SIZE) + " and the buffers";
      sum += " = " + Units.bytes((double) sum(parts)) + ", raised to " + floor;
    }
    operation.story().spec(role + " memory", Units.bytes((double) limit) + ": " + sum);
  }

  private static List<Part> parts(Operation operation, Load job, Reasons why) {
    boolean blocks = why.get(BLOCK_ENGINE) != Options.BlockEngine.DISABLE;
    return Stream.of(
            new Part("the job itself", BASE, null),
            new Part(
                streams(operation, job) + " table buffers",
                streams(operation, job) * BUFFER_PER_STREAM,
                null),
            new Part("tables in memory", job.memory(MemoryUse.TABLES), null),
            new Part("join buffer", job.memory(MemoryUse.JOIN_BUFFERS), COMMON_JOIN_CORE_LIMIT),
            new Part("combiner", job.memory(MemoryUse.COMBINERS), COMBINE_CORE_LIMIT),
            new Part("switch", job.memory(MemoryUse.SWITCHES), SWITCH_LIMIT),
            new Part("extraMem of UDFs", job.memory(MemoryUse.UDFS), null),
            new Part("Python", job.has(Code.PYTHON) ? Load.PYTHON_MEMORY : 0, null),
            new Part("Geo", job.has(Code.GEO) ? Load.GEO_MEMORY : 0, null),
            new Part(
                "tmpfs", tmpfs(why), why.isSet(EXTRA_TMPFS_SIZE) ? EXTRA_TMPFS_SIZE : USE_TMPFS),
            new Part("blocks", blocks ? BLOCK_RESERVE : 0, BLOCK_ENGINE))
        .filter(part -> part.bytes() > 0)
        .toList();
  }

  private static long sum(List<Part> parts) {
    return parts.stream().mapToLong(Part::bytes).reduce(0, Saturating::add);
  }

  private static long compiling(Operation operation, Load job, Reasons why) {
    return Saturating.add(why.get(LLVM_MEM_SIZE), streams(operation, job) * BUFFER_PER_STREAM);
  }

  /** One for all inputs, and one for each table that the job writes. */
  private static long streams(Operation operation, Load job) {
    return 1L + (job.equals(operation.lastJob()) ? operation.outputTables() : 1);
  }

  static long tmpfs(Reasons why) {
    if (!why.get(USE_TMPFS)) {
      return 0;
    }
    return why.isSet(EXTRA_TMPFS_SIZE) ? why.get(EXTRA_TMPFS_SIZE) : TMPFS_WHEN_UNSET;
  }
}
