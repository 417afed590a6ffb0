package io.plansim.internal.engine.yql.flow;

import static io.plansim.internal.number.Units.GIB;
import static io.plansim.internal.number.Units.MIB;

import io.plansim.internal.number.Saturating;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What one mapper or reducer asks of its job, summed over all that is fused into it. */
@SuppressWarnings("EnumOrdinal") // An array by use, since a what-if point must not allocate.
public final class Load {
  public static final long PYTHON_MEMORY = 512 * MIB;
  public static final long GEO_MEMORY = 2 * GIB;

  private static final MemoryUse[] USES = MemoryUse.values();

  private final long[] memoryByUse = new long[USES.length];
  private final KeyedRows leftInput = new KeyedRows();
  private final KeyedRows rightInput = new KeyedRows();
  private final KeyedRows buffered = new KeyedRows();
  private @Nullable Volume combinedGroups;
  private long combinedRows;
  private int traits;
  private double cpu = 1;
  private long memory;
  private int files;
  private double replication = 1;

  Load clear() {
    if (memory != 0) {
      Arrays.fill(memoryByUse, 0);
    }
    leftInput.clear();
    rightInput.clear();
    buffered.clear();
    combinedGroups = null;
    traits = 0;
    cpu = 1;
    memory = 0;
    files = 0;
    replication = 1;
    return this;
  }

  public Load running(Code code) {
    traits |= code.traits();
    files += code.files();
    return holding(MemoryUse.UDFS, code.memory())
        .slowedBy(code.cpu())
        .replicating(code.replication());
  }

  public void add(Load other) {
    traits |= other.traits;
    files += other.files;
    slowedBy(other.cpu).replicating(other.replication);
    for (int at = 0; other.memory != 0 && at < USES.length; at++) {
      holding(USES[at], other.memory(USES[at]));
    }
    leftInput.offer(other.leftInput);
    rightInput.offer(other.rightInput);
    buffered.offer(other.buffered);
    if (other.combinedGroups != null) {
      combining(other.combinedRows, other.combinedGroups);
    }
  }

  public Load holding(MemoryUse use, long bytes) {
    memoryByUse[use.ordinal()] = Saturating.add(memory(use), bytes);
    memory = Saturating.add(memory, bytes);
    return this;
  }

  /** A table in memory, which also counts as a file. */
  public Load holdingTable(long bytes) {
    files++;
    return holding(MemoryUse.TABLES, bytes);
  }

  /** A combiner makes these groups of so many rows. Of several, the one with most bytes counts. */
  public void combining(long rows, Volume groups) {
    if (combinedGroups == null || groups.bytes() > combinedGroups.bytes()) {
      combinedGroups = groups;
      combinedRows = rows;
    }
  }

  public @Nullable Volume combinedGroups() {
    return combinedGroups;
  }

  public long combinedRows() {
    return combinedRows;
  }

  /** An input whose rows of one key must all reach one job. */
  public KeyedRows leftInput() {
    return leftInput;
  }

  /** The same for a join's other side. */
  public KeyedRows rightInput() {
    return rightInput;
  }

  /** The side of a join whose rows of one key are held while the other's stream past. */
  public KeyedRows buffered() {
    return buffered;
  }

  public long memory(MemoryUse use) {
    return memoryByUse[use.ordinal()];
  }

  public Load slowedBy(double factor) {
    cpu *= factor;
    return this;
  }

  public Load replicating(double factor) {
    replication *= factor;
    return this;
  }

  /** One of the constants of {@link Code}. */
  public boolean has(int trait) {
    return (traits & trait) != 0;
  }

  /** The CPU factor before the terms that pragmas add. */
  public double cpu() {
    return cpu;
  }

  public int files() {
    return files;
  }

  public double replication() {
    return replication;
  }

  public long extraMemory() {
    return withRuntimes(memory, traits);
  }

  /** The extra memory of both in one job, where they share a language's runtime. */
  public long extraMemoryWith(Load other) {
    return withRuntimes(Saturating.add(memory, other.memory), traits | other.traits);
  }

  private static long withRuntimes(long memory, int traits) {
    long python = (traits & Code.PYTHON) != 0 ? PYTHON_MEMORY : 0;
    long geo = (traits & Code.GEO) != 0 ? GEO_MEMORY : 0;
    return Saturating.add(memory, python + geo);
  }
}
