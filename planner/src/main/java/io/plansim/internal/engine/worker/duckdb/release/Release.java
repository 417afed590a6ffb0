package io.plansim.internal.engine.worker.duckdb.release;

import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A release of DuckDB, or a point on the way between two, by what it adds to 1.5. */
public record Release(Set<Novelty> novelties) {
  /** The first is the default. */
  public static final List<String> NAMES = List.of("1.5", "2.0");

  public Release {
    novelties = Set.copyOf(novelties);
  }

  public static Release named(String name) {
    return new Release(name.equals("2.0") ? EnumSet.allOf(Novelty.class) : Set.of());
  }

  public boolean has(Novelty novelty) {
    return novelties.contains(novelty);
  }

  /** With the novelty if this lacks it, and else without. */
  public Release toggling(Novelty novelty) {
    return new Release(Sets.symmetricDifference(novelties, Set.of(novelty)));
  }
}
