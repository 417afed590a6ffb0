package io.plansim.internal.engine.yql.flow;

import static io.plansim.internal.number.Units.GIB;
import static io.plansim.internal.number.Units.MIB;

import io.plansim.internal.number.Saturating;

/** What one mapper or reducer asks of its job, summed over all that is fused into it. */
public final class Load {
  private static final long PYTHON_MEMORY = 512 * MIB;
  private static final long GEO_MEMORY = 2 * GIB;

  private int traits;
  private double cpu = 1;
  private long memory;
  private int files;
  private double replication = 1;

  Load clear() {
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
    return holding(code.memory()).slowedBy(code.cpu()).replicating(code.replication());
  }

  public void add(Load other) {
    traits |= other.traits;
    files += other.files;
    holding(other.memory).slowedBy(other.cpu).replicating(other.replication);
  }

  public Load holding(long bytes) {
    memory = Saturating.add(memory, bytes);
    return this;
  }

  /** A table in memory, which also counts as a file. */
  public Load holdingTable(long bytes) {
    files++;
    return holding(bytes);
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
