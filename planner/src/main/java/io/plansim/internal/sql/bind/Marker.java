package io.plansim.internal.sql.bind;

import io.plansim.internal.sql.rel.Calcite;
import io.plansim.internal.sql.rel.RelTypes;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlNode;

/** Stands over a query, FROM item or join, to keep a boundary that Calcite's tree would lose. */
final class Marker extends SingleRel {
  final SqlNode written;

  Marker(RelNode input, SqlNode written) {
    super(input.getCluster(), input.getTraitSet(), input);
    this.written = written;
  }

  static RelDataType rowOf(List<String> fields) {
    return Calcite.TYPES.createStructType(Collections.nCopies(fields.size(), RelTypes.ANY), fields);
  }

  /** A query shows no item that only its order needs. */
  @Override
  protected RelDataType deriveRowType() {
    return written instanceof QueryNode query ? rowOf(query.fields()) : super.deriveRowType();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new Marker(sole(inputs), written);
  }
}
