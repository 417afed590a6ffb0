package io.plansim.internal.engine.worker.datafusion;

import io.plansim.internal.engine.worker.operator.Physical;
import io.plansim.internal.logical.Output;
import java.util.List;

/**
 * A finished part of the plan, as the operator above sees it.
 *
 * @param onePartition whether its rows arrive in one stream, for as long as there are few
 */
record Branch(Physical operator, Statistics statistics, boolean onePartition, Hashing hashing) {
  Branch(Physical operator, Statistics statistics, boolean onePartition) {
    this(operator, statistics, onePartition, Hashing.NONE);
  }

  Branch hashed(Hashing other) {
    return new Branch(operator, statistics, onePartition, other);
  }

  /** The same rows under other ids. */
  Branch renamed(List<Output> outputs) {
    return new Branch(
        operator, statistics.renamed(outputs), onePartition, hashing.renamed(outputs));
  }

  Branch with(Statistics other) {
    return new Branch(operator, other, onePartition, hashing);
  }
}
