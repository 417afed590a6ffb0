package io.plansim.internal.engine.yql.flow;

import io.plansim.internal.engine.Trace;
import io.plansim.internal.engine.yql.logical.Label;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.estimate.Estimator;
import io.plansim.internal.estimate.Sizes;
import java.util.ArrayList;
import java.util.List;

/** The state of sizing one script at one what-if point. */
public final class Sizing {
  private final Estimator estimator;
  private final List<Sized> results = new ArrayList<>();
  private long trace;

  /** {@code sharedResults} are in the order of their slots, each after those that it reads. */
  public Sizing(Sizes sizes, List<Stage> sharedResults) {
    estimator = new Estimator(sizes);
    for (Stage result : sharedResults) {
      results.add(result.at(this));
    }
  }

  public Estimator estimator() {
    return estimator;
  }

  /** A node's final size, after any pin on one of its names. */
  public Volume settle(Estimate estimate, Label label) {
    return Volume.of(estimator.settle(estimate, label.names()));
  }

  /** A result that has several readers, or that is delivered into jobs. */
  public Sized result(int slot) {
    return results.get(slot);
  }

  public int resultCount() {
    return results.size();
  }

  /** The same with only a node's own columns. */
  public Volume settle(Estimate estimate, int[] columnIds, Label label) {
    return settle(estimator.keep(estimate, columnIds), label);
  }

  /** Keeps the outcome of a test on sizes for the trace of every run. */
  public boolean traced(boolean outcome) {
    trace = Trace.add(trace, outcome);
    return outcome;
  }

  public long trace() {
    return trace;
  }
}
