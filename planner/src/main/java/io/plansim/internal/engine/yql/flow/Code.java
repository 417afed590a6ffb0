package io.plansim.internal.engine.yql.flow;

import io.plansim.internal.engine.yql.logical.Udf;
import io.plansim.internal.number.Saturating;
import java.util.Collection;
import java.util.List;

/**
 * What the script's own expressions in one stage ask of a job.
 *
 * @param traits a set of the constants of this class
 * @param cpu the product of its UDFs' own factors
 * @param memory the sum of its UDFs' own {@code extraMem}
 * @param files the UDFs and subquery results that travel with the job
 * @param replication the engine's fixed guess of rows out per row in
 */
public record Code(
    int traits, double cpu, long memory, int files, double replication, List<Fetch> subqueries) {
  public static final int SCRIPT = 1;
  public static final int PYTHON = 1 << 1;
  public static final int JAVASCRIPT = 1 << 2;
  public static final int GEO = 1 << 3;
  public static final int SYSTEM_PYTHON = 1 << 4;

  /** The engine's guess for code that makes a list of each row. */
  public static final double REPLICATION_OF_A_LIST = 2;

  public static final Code NONE = new Code(0, 1, 0, 0, 1, List.of());

  /** A subquery whose result is delivered into each job: its first row, or all as a set. */
  public record Fetch(int slot, boolean scalar) {}

  public static Code calling(Collection<Udf> udfs, Collection<Fetch> subqueries) {
    int traits = 0;
    double cpu = 1;
    long memory = 0;
    for (Udf udf : udfs) {
      traits |= traitsOf(udf);
      cpu *= udf.cpu();
      memory = Saturating.add(memory, udf.extraMemoryBytes());
    }
    return new Code(
        traits, cpu, memory, udfs.size() + subqueries.size(), 1, List.copyOf(subqueries));
  }

  public Code replicating(double factor) {
    return new Code(traits, cpu, memory, files, replication * factor, subqueries);
  }

  private static int traitsOf(Udf udf) {
    return switch (udf.language()) {
      case NATIVE -> udf.name().startsWith("Geo::") ? GEO : 0;
      case PYTHON -> SCRIPT | PYTHON | (udf.name().startsWith("SystemPython") ? SYSTEM_PYTHON : 0);
      case JAVASCRIPT -> SCRIPT | JAVASCRIPT;
      case OTHER_SCRIPT -> SCRIPT;
    };
  }
}
