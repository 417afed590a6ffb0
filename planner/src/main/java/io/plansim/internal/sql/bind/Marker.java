package io.plansim.internal.sql.bind;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.sql.SqlNode;

/** Stands over a query or FROM item, to keep a boundary that Calcite's tree would lose. */
final class Marker extends SingleRel {
  /** A SELECT, a set operation, a join, or the AS call of a FROM item. */
  final SqlNode written;

  final List<String> names;

  Marker(RelNode input, SqlNode written, List<String> names) {
    super(input.getCluster(), input.getTraitSet(), input);
    this.written = written;
    this.names = names;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Marker(sole(inputs), written, names);
  }
}
