package io.plansim.internal.sql.bind;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.sql.rel.Calcite;
import io.plansim.internal.sql.rel.OpaqueFunction;
import io.plansim.internal.sql.rel.RelTypes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.jspecify.annotations.Nullable;

/** Calcite's converter, made to mark boundaries and to leave correlation to lowering. */
final class Converter extends SqlToRelConverter {
  private static final Config CONFIG =
      SqlToRelConverter.config()
          .withExpand(false)
          .withTrimUnusedFields(false)
          .withRemoveSortInSubQuery(false)
          .withAddJsonTypeOperatorEnabled(false)
          .withRelBuilderFactory(RelFactories.LOGICAL_BUILDER)
          .withRelBuilderConfigTransform(defaults -> Calcite.AS_WRITTEN);

  /** A FROM item, and the number of SELECTs that it stands inside. */
  private record Item(Marker marker, int depth) {}

  private final Validator names;
  private final IdentityHashMap<SqlValidatorNamespace, Item> items = new IdentityHashMap<>();
  private int depth;

  Converter(Validator validator, BindingSchema schema) {
    super(
        Converter::noViews,
        validator,
        schema,
        Calcite.newCluster(),
        call -> Converter::asWritten,
        CONFIG);
    this.names = validator;
  }

  Marker convert(SqlNode query) {
    return (Marker) convertQueryRecursive(query, false, null).rel;
  }

  @Override
  public RelNode convertSelect(SqlSelect select, boolean top) {
    depth++;
    RelNode converted = super.convertSelect(select, top);
    depth--;
    return marked(converted, select);
  }

  @Override
  protected RelNode convertSetOp(SqlCall call) {
    return marked(super.convertSetOp(call), call);
  }

  @Override
  protected void convertFrom(
      Blackboard scope, @Nullable SqlNode from, @Nullable List<String> fieldNames) {
    super.convertFrom(scope, from, fieldNames);
    if (from instanceof SqlJoin) {
      scope.setRoot(new Marker(scope.root(), from, List.of()), false);
    } else if (from != null && from.getKind() == SqlKind.AS) {
      Marker marker = marked(scope.root(), from);
      items.put(namespace(from), new Item(marker, depth));
      scope.setRoot(marker, true);
    }
  }

  @Override
  protected RelNode createJoin(
      Blackboard scope, RelNode left, RelNode right, RexNode condition, JoinRelType type) {
    return LogicalJoin.create(left, right, List.of(), condition, Set.of(), type);
  }

  /** Column ids are unique in a query, so an outer column needs no correlation variable. */
  @Override
  protected @Nullable RexNode convertExtendedExpression(SqlNode node, Blackboard scope) {
    if (depth < 2 || !(node instanceof SqlIdentifier identifier)) {
      return null;
    }
    SqlQualified column = scope.scope.fullyQualify(identifier);
    Item item = items.get(column.namespace);
    if (item == null || item.depth() == depth) {
      return null;
    }
    int field = item.marker().names.indexOf(column.suffix().get(0));
    return rexBuilder.makeCall(
        RelTypes.ANY, new Operators.OuterColumn(item.marker(), field), List.of());
  }

  private Marker marked(RelNode rel, SqlNode written) {
    return new Marker(rel, written, namespace(written).getRowType().getFieldNames());
  }

  private SqlValidatorNamespace namespace(SqlNode node) {
    return requireNonNull(names.getNamespace(node));
  }

  private static RexNode asWritten(SqlRexContext context, SqlCall call) {
    if (call.getKind() == SqlKind.AS || call.getKind() == SqlKind.CAST) {
      // The only cast that is not opaque is one that the validator adds for USING.
      return context.convertExpression(call.operand(0));
    }
    List<RexNode> operands = new ArrayList<>(call.operandCount());
    call.getOperandList().forEach(operand -> operands.add(context.convertExpression(operand)));
    RelDataType type =
        call.getOperator() instanceof OpaqueFunction opaque ? opaque.type() : RelTypes.ANY;
    return context.getRexBuilder().makeCall(type, call.getOperator(), operands);
  }

  private static RelRoot noViews(
      RelDataType row, String text, List<String> schema, @Nullable List<String> view) {
    throw new IllegalStateException("the normalizer expands views");
  }
}
