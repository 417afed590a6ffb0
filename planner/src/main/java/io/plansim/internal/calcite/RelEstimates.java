package io.plansim.internal.calcite;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.estimate.ComputedColumn;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.estimate.Estimator;
import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.estimate.Renumbering;
import io.plansim.internal.estimate.Sizes;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.convert.Converter;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Exchange;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Intersect;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Runs the estimator over a user's tree. In each estimate, a column's id is its place in the row.
 */
final class RelEstimates {
  /** Stands in the cache for a node that is being estimated; a planner's sets can form cycles. */
  private static final Object UNDER_WAY = new Object();

  private final Catalog catalog;
  private final Estimator estimator;

  RelEstimates(Catalog catalog) {
    this.catalog = catalog;
    this.estimator = new Estimator(Sizes.of(catalog));
  }

  /** Kept with the query's other metadata, so that it is dropped when the tree changes. */
  Estimate of(RelNode input, RelMetadataQuery query) {
    RelNode node = input.stripped();
    Object known = query.map.get(node, this);
    if (known != null) {
      return known instanceof Estimate estimate ? estimate : unknownRows(node, 1);
    }
    query.map.put(node, this, UNDER_WAY);
    try {
      Estimate estimate = estimate(node, query);
      query.map.put(node, this, estimate);
      return estimate;
    } catch (RuntimeException e) {
      query.map.remove(node, this);
      throw e;
    }
  }

  Estimate filtered(RelNode node, @Nullable RexNode predicate, RelMetadataQuery query) {
    if (predicate == null || predicate.isAlwaysTrue()) {
      return of(node, query);
    }
    return node.stripped() instanceof Join join && join.getJoinType() == JoinRelType.INNER
        ? joinUnder(predicate, join, query)
        : filter(of(node, query), node, predicate, query);
  }

  /** Keys that WHERE compares count as the join's, so a comma join is estimated like any other. */
  private Estimate joinUnder(RexNode predicate, Join join, RelMetadataQuery query) {
    List<RexNode> above = RelOptUtil.conjunctions(predicate);
    List<RexNode> on = RelOptUtil.conjunctions(join.getCondition());
    List<RexNode> left = new ArrayList<>();
    List<RexNode> right = new ArrayList<>();
    RelOptUtil.classifyFilters(join, above, false, true, true, on, left, right);
    on.addAll(above);
    RexBuilder rex = join.getCluster().getRexBuilder();
    int leftWidth = width(join.getLeft());
    int rightWidth = width(join.getRight());
    return estimator.join(
        JoinKind.INNER,
        filtered(join.getLeft(), RexUtil.composeConjunction(rex, left), query),
        Renumbering.of(
            filtered(join.getRight(), RexUtil.composeConjunction(rex, right), query),
            places(0, rightWidth),
            leftWidth),
        terms(join, leftWidth + rightWidth).of(RexUtil.composeConjunction(rex, on)));
  }

  private Estimate estimate(RelNode node, RelMetadataQuery query) {
    if (node instanceof TableScan scan) {
      return scan(scan);
    } else if (node instanceof Filter filter) {
      return filtered(filter.getInput(), filter.getCondition(), query);
    } else if (node instanceof Project project) {
      return project(of(project.getInput(), query), project.getInput(), project.getProjects());
    } else if (node instanceof Calc calc) {
      RexProgram program = calc.getProgram();
      RexNode condition =
          program.getCondition() == null ? null : program.expandLocalRef(program.getCondition());
      return project(
          filtered(calc.getInput(), condition, query),
          calc.getInput(),
          program.expandList(program.getProjectList()));
    } else if (node instanceof Join join) {
      return join(join, query);
    } else if (node instanceof Aggregate aggregate) {
      return aggregate(aggregate, of(aggregate.getInput(), query));
    } else if (node instanceof Sort sort) {
      return estimator.limit(
          of(sort.getInput(), query), count(sort.fetch, Long.MAX_VALUE), count(sort.offset, 0));
    } else if (node instanceof SetOp operation) {
      return setOperation(operation, query);
    } else if (node instanceof Window window) {
      return estimator.extend(
          of(window.getInput(), query), unknownColumns(window, width(window.getInput())));
    } else if (node instanceof Exchange || node instanceof Converter) {
      return of(node.getInput(0), query);
    }
    return unknownRows(node, Objects.requireNonNullElse(query.getRowCount(node), 1.0));
  }

  private Estimate scan(TableScan scan) {
    Table table = Scans.statistics(scan.getTable(), catalog);
    int[] indexes =
        scan.getRowType().getFieldNames().stream().mapToInt(table::columnIndexIgnoreCase).toArray();
    return estimator.scan(table, indexes, places(0, indexes.length));
  }

  /** A term {@code x IN (subquery)} is a semi join. */
  private Estimate filter(Estimate input, RelNode node, RexNode predicate, RelMetadataQuery query) {
    int width = width(node);
    RexTerms terms = terms(node, width);
    List<Expr> plain = new ArrayList<>();
    List<RexSubQuery> sets = new ArrayList<>();
    for (RexNode term : RelOptUtil.conjunctions(predicate)) {
      if (term instanceof RexSubQuery subquery && term.isA(SqlKind.IN)) {
        sets.add(subquery);
      } else {
        plain.add(terms.of(term));
      }
    }
    Estimate rows = estimator.filter(input, Expr.and(plain));
    for (RexSubQuery set : sets) {
      List<Expr> keys =
          IntStream.range(0, set.operands.size())
              .<Expr>mapToObj(
                  at ->
                      Expr.call(
                          Op.EQ, terms.of(set.operands.get(at)), new Expr.ColumnRef(width + at)))
              .toList();
      rows = estimator.join(JoinKind.LEFT_SEMI, rows, after(width, set.rel, query), Expr.and(keys));
    }
    return rows;
  }

  private Estimate project(Estimate input, RelNode node, List<RexNode> items) {
    int next = width(node);
    RexTerms terms = terms(node, next);
    List<ComputedColumn> computed = new ArrayList<>();
    int[] ids = new int[items.size()];
    for (int place = 0; place < ids.length; place++) {
      Expr value = terms.of(items.get(place));
      if (value instanceof Expr.ColumnRef column) {
        ids[place] = column.id();
      } else {
        ids[place] = next++;
        computed.add(output(ids[place], value, items.get(place).getType()));
      }
    }
    return Renumbering.of(estimator.extend(input, computed), ids, 0);
  }

  private Estimate join(Join join, RelMetadataQuery query) {
    int leftWidth = width(join.getLeft());
    Estimate left = of(join.getLeft(), query);
    Estimate right = after(leftWidth, join.getRight(), query);
    Expr condition = terms(join, leftWidth + width(join.getRight())).of(join.getCondition());
    return switch (join.getJoinType()) {
      case INNER -> estimator.join(JoinKind.INNER, left, right, condition);
      case LEFT -> estimator.join(JoinKind.LEFT, left, right, condition);
      case RIGHT -> estimator.join(JoinKind.RIGHT, left, right, condition);
      case FULL -> estimator.join(JoinKind.FULL, left, right, condition);
      case SEMI -> estimator.join(JoinKind.LEFT_SEMI, left, right, condition);
      case ANTI -> estimator.join(JoinKind.LEFT_ANTI, left, right, condition);
      // An ASOF or a mark join gives at most one row for each left row.
      default -> estimator.extend(left, unknownColumns(join, leftWidth));
    };
  }

  private Estimate aggregate(Aggregate aggregate, Estimate input) {
    int first = width(aggregate.getInput());
    List<ComputedColumn> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      List<Expr> arguments = call.getArgList().stream().<Expr>map(Expr.ColumnRef::new).toList();
      calls.add(
          output(
              first + calls.size(),
              new Expr.Call(Op.FUNCTION, call.getAggregation().getName(), arguments),
              call.getType()));
    }
    int[] keys = aggregate.getGroupSet().toArray();
    Estimate groups =
        aggregate.getGroupType() == Aggregate.Group.SIMPLE
            ? estimator.aggregate(input, keys, calls)
            : estimator.groupingSets(
                input,
                aggregate.getGroupSets().stream().map(ImmutableBitSet::toArray).toList(),
                calls);
    return Renumbering.of(
        groups,
        IntStream.concat(Arrays.stream(keys), Arrays.stream(places(first, calls.size()))).toArray(),
        0);
  }

  private Estimate setOperation(SetOp operation, RelMetadataQuery query) {
    int width = width(operation);
    int[] ids = places(0, width);
    Estimate result = of(operation.getInput(0), query);
    if (operation instanceof Union) {
      List<Estimate> branches =
          operation.getInputs().stream().map(branch -> of(branch, query)).toList();
      result = estimator.union(branches, Collections.nCopies(branches.size(), ids), ids);
    } else {
      JoinKind kind = operation instanceof Intersect ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
      for (RelNode other : operation.getInputs().subList(1, operation.getInputs().size())) {
        result =
            estimator.join(
                kind,
                result,
                after(width, other, query),
                ids,
                places(width, width),
                Expr.Literal.TRUE);
      }
    }
    return operation.all ? result : estimator.distinct(result);
  }

  /** The estimate of a node whose columns follow so many others. */
  private Estimate after(int others, RelNode node, RelMetadataQuery query) {
    return Renumbering.of(of(node, query), places(0, width(node)), others);
  }

  private Estimate unknownRows(RelNode node, double rows) {
    return estimator.values(Math.round(rows), unknownColumns(node, 0));
  }

  private static List<ComputedColumn> unknownColumns(RelNode node, int first) {
    return node.getRowType().getFieldList().stream()
        .skip(first)
        .map(field -> output(field.getIndex(), RexTerms.unknown(), field.getType()))
        .toList();
  }

  private static ComputedColumn output(int id, Expr value, RelDataType type) {
    ColumnType known = SchemaTypes.of(type);
    return new ComputedColumn(id, value, known.kind() == ColumnType.Kind.ANY ? null : known);
  }

  private static long count(@Nullable RexNode number, long otherwise) {
    return number instanceof RexLiteral literal
        ? RexLiteral.numberValue(literal).longValue()
        : otherwise;
  }

  private static RexTerms terms(RelNode node, int fields) {
    return new RexTerms(node.getCluster().getRexBuilder(), fields);
  }

  private static int width(RelNode node) {
    return node.getRowType().getFieldCount();
  }

  private static int[] places(int first, int count) {
    return IntStream.range(first, first + count).toArray();
  }
}
