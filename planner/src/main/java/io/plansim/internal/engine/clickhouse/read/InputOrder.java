package io.plansim.internal.engine.clickhouse.read;

import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.EXTERNAL_JOIN_BYTES;
import static io.plansim.internal.engine.clickhouse.settings.ClickHouseSettings.EXTERNAL_JOIN_RATIO;
import static java.util.stream.Collectors.joining;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.SortKey;
import io.plansim.internal.engine.Reasons;
import io.plansim.internal.engine.clickhouse.rewrite.Rewritten;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.Aggregate;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Distinct;
import io.plansim.internal.logical.Filter;
import io.plansim.internal.logical.Join;
import io.plansim.internal.logical.LogicalNode;
import io.plansim.internal.logical.Ordering;
import io.plansim.internal.logical.Project;
import io.plansim.internal.logical.RowLimit;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.logical.Sort;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The order in which rows can reach a sort or an aggregation without being sorted: that of a
 * table's key, or of an earlier sort.
 */
public final class InputOrder {
  /**
   * How much of a wanted order is there.
   *
   * @param keys the leading keys that need no sorting; 0 if none
   * @param obstacle why there are no more
   */
  public record Match(int keys, String obstacle) {}

  /** How a key follows a column. One that is not strict gives equal keys for different values. */
  private record Link(boolean reverses, boolean strict) {}

  private final Rewritten query;
  private final List<Ordering> given = new ArrayList<>();
  private final Set<Expr> fixed = new HashSet<>();
  private List<Expr> wanted;
  private @Nullable Scan scan;
  private String obstacle = "";
  private boolean passesJoin;

  public InputOrder(Rewritten query, LogicalNode input, List<Expr> keys) {
    this.query = query;
    this.wanted = keys;
    descend(input, false);
  }

  /** The table that is read in key order; null if the order is an earlier sort's, or none. */
  public @Nullable Scan scan() {
    return scan;
  }

  /** Marks the open decision if a join may pass on an order that plansim takes as lost. */
  public void noteDoubt(Reasons why) {
    if (passesJoin
        && why.explaining()
        && why.get(EXTERNAL_JOIN_BYTES) == 0
        && why.get(EXTERNAL_JOIN_RATIO) == 0) {
      why.assumed(
          "a hash join that cannot spill may keep its left table's order; that is not modelled");
    }
  }

  /** Whether all keys rise with the table's first key column, so that equal ones come in runs. */
  public boolean comesInRuns() {
    Scan table = scan;
    if (table == null) {
      return false;
    }
    BitSet rising = new BitSet();
    table.table().columns().stream()
        .filter(Column::clustered)
        .forEach(column -> rising.set(table.idOf(column.name())));
    return groupedPrefix() == wanted.size()
        || wanted.stream()
            .allMatch(
                key ->
                    key instanceof ColumnRef column
                        && (rising.get(column.id())
                            || (!given.isEmpty() && given.get(0).expr().equals(key))));
  }

  /** Whether a projection that could be read instead is sorted by the first key. */
  public boolean suitsProjection() {
    Scan table = scan;
    return table != null
        && table.table().projections().stream()
            .flatMap(projection -> projection.sortedBy().stream().limit(1))
            .anyMatch(column -> new ColumnRef(table.idOf(column)).equals(wanted.get(0)));
  }

  private void descend(LogicalNode node, boolean limited) {
    if (Rewritten.isBuffer(node)) {
      obstacle = "the rows come in no order";
    } else if (node instanceof Scan table && !limited) {
      ofTable(table);
    } else if (node instanceof Sort sort) {
      given.addAll(sort.keys());
      obstacle = "an earlier sort has another order";
    } else if (node instanceof Project project) {
      Map<Integer, Expr> values = new HashMap<>();
      project.outputs().forEach(output -> values.put(output.id(), output.expr()));
      wanted = wanted.stream().map(key -> spelledOut(key, values)).toList();
      descend(project.input(), limited);
    } else if (node instanceof Filter filter) {
      filter.condition().conjuncts().forEach(this::noteFixed);
      descend(filter.input(), limited);
    } else if (node instanceof Block || node instanceof Distinct || node instanceof RowLimit) {
      descend(node.inputs().get(0), limited || node instanceof RowLimit);
    } else {
      passesJoin = node instanceof Join;
      obstacle =
          (passesJoin
                  ? "a join"
                  : node instanceof Aggregate ? "an aggregation" : limited ? "a LIMIT" : "a step")
              + " stands between it and the table";
    }
  }

  /** A key of several columns follows no order, so it need not be spelled out any further. */
  private static Expr spelledOut(Expr key, Map<Integer, Expr> values) {
    Expr spelled = key.inlined(values);
    return spelled != null && spelled.columns().cardinality() <= 1 ? spelled : Literal.NULL;
  }

  private void ofTable(Scan table) {
    List<SortKey> key = TableEngine.of(table).hasGranules() ? table.table().sortedBy() : List.of();
    scan = table;
    key.forEach(
        column ->
            given.add(
                new Ordering(new ColumnRef(table.idOf(column.column())), column.descending())));
    obstacle =
        table.table().name()
            + (key.isEmpty()
                ? " has no sort key"
                : " is sorted by " + key.stream().map(SortKey::toString).collect(joining(", ")));
  }

  /** Only an equality counts: the engine does not see a constant in a range or a list of one. */
  private void noteFixed(Expr term) {
    if (term instanceof Call call && call.is(Op.EQ)) {
      for (int side = 0; side < 2; side++) {
        if (call.arg(side) instanceof ColumnRef && call.arg(1 - side).columns().isEmpty()) {
          fixed.add(call.arg(side));
        }
      }
    }
  }

  /** For ORDER BY. A column that a filter holds at one value may be left out, or stand anywhere. */
  public Match sortedPrefix(List<Ordering> order) {
    int matched = 0;
    int next = 0;
    Boolean backwards = null;
    while (matched < wanted.size() && next < given.size()) {
      Ordering column = given.get(next);
      Link link = linkOf(wanted.get(matched), column.expr());
      if (fixed.contains(column.expr())) {
        matched += link == null ? 0 : 1;
        next++;
      } else if (link != null) {
        boolean against = order.get(matched).descending() ^ link.reverses() ^ column.descending();
        if (against && (scan == null || scan.modifiers().isFinal())) {
          return new Match(matched, scan == null ? obstacle : "FINAL cannot read backwards");
        }
        if (backwards != null && backwards != against) {
          return new Match(matched, "the directions are mixed");
        }
        backwards = against;
        matched++;
        next = link.strict() ? next + 1 : given.size();
      } else if (fixed.contains(wanted.get(matched))) {
        matched++;
      } else {
        break;
      }
    }
    return new Match(next == 0 ? 0 : matched, obstacle);
  }

  /**
   * For GROUP BY, whose keys may stand in any order: how many of them the table's key starts with.
   */
  public int groupedPrefix() {
    int matched = 0;
    for (int next = 0; scan != null && next < given.size(); next++) {
      Expr column = given.get(next).expr();
      if (wanted.contains(column)) {
        matched++;
      } else if (wanted.stream().anyMatch(key -> linkOf(key, column) != null)) {
        return matched + 1;
      } else if (!fixed.contains(column)) {
        break;
      }
    }
    return matched;
  }

  public String obstacle() {
    return obstacle;
  }

  private @Nullable Link linkOf(Expr key, Expr column) {
    if (key.equals(column)) {
      return new Link(false, true);
    }
    if (!(key instanceof Call call) || !(column instanceof ColumnRef source) || source.id() < 0) {
      return null;
    }
    if (call.is(Op.NEGATE)) {
      return call.arg(0).equals(column) ? new Link(true, true) : null;
    }
    // A sum or a product may overflow, so the engine uses it for pruning only.
    boolean arithmetic = call.is(Op.PLUS) || call.is(Op.MINUS) || call.is(Op.TIMES);
    return arithmetic
            || Monotonic.of(key, source.id(), query.query().column(source.id()).type()).isEmpty()
        ? null
        : new Link(
            false, call.is(Op.CAST) && !query.query().column(source.id()).type().isTemporal());
  }
}
