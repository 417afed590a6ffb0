package io.plansim.internal.sql.bind;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.AggregateCall;
import io.plansim.internal.logical.Clause;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Ordering;
import io.plansim.internal.logical.Output;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Sort;
import io.plansim.internal.logical.Values;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Lowers the operators that Calcite made of one SELECT. */
final class SelectLowering {
  private final RelLowering lowering;
  private final ColumnTable columns;
  private final SqlSelect select;

  /** Calcite's DISTINCT is an aggregate, and the topmost one. */
  private boolean distinctAhead;

  SelectLowering(RelLowering lowering, SqlSelect select) {
    this.lowering = lowering;
    this.columns = lowering.columns;
    this.select = select;
    this.distinctAhead = select.isDistinct();
  }

  Flow lower(RelNode rel) {
    if (rel instanceof Marker from) {
      return lowering.from(from);
    } else if (rel instanceof LogicalProject project) {
      Flow flow = lower(project.getInput());
      flow.fields =
          ExpressionLowering.of(lowering, flow, Clause.SELECT).lowerAll(project.getProjects());
      flow.placeWindows();
      return flow;
    } else if (rel instanceof LogicalFilter filter) {
      return filter(filter);
    } else if (rel instanceof LogicalAggregate aggregate) {
      return distinctAhead ? distinct(aggregate) : aggregate(aggregate);
    } else if (rel instanceof LogicalSort sort) {
      return sort(sort);
    }
    Flow oneRow = new Flow(new Values(List.of(), 1, positionOf(select)));
    oneRow.fields = List.of(Literal.NULL);
    return oneRow;
  }

  private Flow filter(LogicalFilter filter) {
    Flow flow = lower(filter.getInput());
    if (filter.getCondition() instanceof RexInputRef field) {
      // QUALIFY is computed with the select list.
      flow.node =
          new Filter(
              flow.node,
              flow.fields.get(field.getIndex()),
              Clause.QUALIFY,
              positionOf(select.getQualify()));
    } else if (flow.grouped) {
      ExpressionLowering.of(lowering, flow, Clause.HAVING)
          .filter(filter.getCondition(), positionOf(select.getHaving()));
    } else {
      ExpressionLowering.of(lowering, flow, Clause.WHERE)
          .filter(filter.getCondition(), positionOf(select.getWhere()));
    }
    return flow;
  }

  private Flow distinct(LogicalAggregate aggregate) {
    distinctAhead = false;
    Flow flow = lower(aggregate.getInput());
    flow.project(columns, positionOf(select));
    flow.node = new Distinct(flow.node, positionOf(select));
    return flow;
  }

  private Flow aggregate(LogicalAggregate aggregate) {
    Flow flow = lower(aggregate.getInput());
    Map<Expr, Output> keys = new LinkedHashMap<>();
    Map<Integer, Integer> idByField = new LinkedHashMap<>();
    for (int field : aggregate.getGroupSet()) {
      idByField.put(field, keys.computeIfAbsent(flow.fields.get(field), columns::output).id());
    }
    List<List<Integer>> sets = new ArrayList<>();
    for (ImmutableBitSet set : aggregate.getGroupSets()) {
      sets.add(set.asList().stream().map(idByField::get).distinct().toList());
    }
    List<Integer> ids = new ArrayList<>(idByField.values());
    List<AggregateCall> calls = new ArrayList<>();
    for (org.apache.calcite.rel.core.AggregateCall call : aggregate.getAggCallList()) {
      OpaqueAggregate function = (OpaqueAggregate) call.getAggregation();
      List<Expr> operands = call.getArgList().stream().map(flow.fields::get).toList();
      calls.add(columns.call(function.function, operands, call.isDistinct(), function.filtered));
      ids.add(calls.get(calls.size() - 1).id());
    }
    flow.node =
        new Aggregate(
            flow.node,
            new ArrayList<>(keys.values()),
            calls,
            sets,
            false,
            positionOf(select.getGroup()));
    flow.fields = Flow.references(ids);
    flow.grouped = true;
    return flow;
  }

  private Flow sort(LogicalSort sort) {
    Flow flow = lower(sort.getInput());
    flow.project(columns, positionOf(select));
    List<Ordering> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      keys.add(
          new Ordering(flow.fields.get(key.getFieldIndex()), key.getDirection().isDescending()));
    }
    if (!keys.isEmpty()) {
      flow.node = new Sort(flow.node, keys, positionOf(select.getOrderList()));
    }
    if (sort.fetch != null || sort.offset != null) {
      Position position = positionOf(sort.fetch == null ? select.getOffset() : select.getFetch());
      flow.node =
          new RowLimit(
              flow.node,
              count(sort.fetch, RowLimit.ALL),
              count(sort.offset, 0),
              List.of(),
              position);
    }
    return flow;
  }

  private static long count(@Nullable RexNode rows, long absent) {
    return rows == null ? absent : requireNonNull(((RexLiteral) rows).getValueAs(Long.class));
  }

  /** A clause's position, or the SELECT's if the clause is not written. */
  private Position positionOf(@Nullable SqlNode clause) {
    boolean hasPlace = clause != null && clause.getParserPosition().getColumnNum() > 1;
    return lowering.binding.position(clause != null && hasPlace ? clause : select);
  }
}
