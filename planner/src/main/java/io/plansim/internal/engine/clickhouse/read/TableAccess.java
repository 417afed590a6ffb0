package io.plansim.internal.engine.clickhouse.read;

import static io.plansim.internal.logical.analysis.Predicates.readsOnly;

import io.plansim.internal.catalog.Projection;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.Rejection;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Warning;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.settings.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** One read of a table, and what its filter says of each column that orders its data. */
public final class TableAccess {
  /** A projection, and what the filter allows of its first sort column. */
  record ProjectionAccess(
      Projection projection, int column, KeyCondition condition, boolean covers, boolean isIndex) {}

  /** The values that the filter allows of a column that rises with the key. */
  record ClusteredRange(int column, Ranges ranges) {}

  final Scan scan;
  public final TableEngine engine;
  final Expr filter;

  /** Places in the table of the columns read, the filter's included. */
  final int[] columns;

  final Ranges keyRanges;

  /** Why the granules may be fewer than plansim finds; empty if they cannot be. */
  final String doubt;

  final List<ProjectionAccess> projections = new ArrayList<>();
  final List<ClusteredRange> clusteredRanges = new ArrayList<>();

  /** The conjuncts that read a column whose values are scattered over all granules. */
  final Expr scatteredFilter;

  public TableAccess(Scan scan, Expr filter, int[] neededIds, Session session) {
    this.scan = scan;
    this.engine = TableEngine.of(scan);
    this.filter = filter;
    this.columns = Arrays.stream(neededIds).map(id -> id - scan.firstColumn()).toArray();
    checkModifiers(session);
    List<String> key = engine.hasGranules() ? scan.table().sortColumns() : List.of();
    Optional<KeyCondition> first =
        key.stream().findFirst().filter(name -> scan.idOf(name) >= 0).map(this::conditionOn);
    this.keyRanges = first.map(KeyCondition::ranges).orElse(Ranges.ALL);
    this.doubt = doubt(key, first.map(KeyCondition::isComplete).orElse(true));

    BitSet rising = new BitSet();
    key.stream().limit(1).mapToInt(scan::idOf).filter(id -> id >= 0).forEach(rising::set);
    for (int column : columns) {
      if (scan.table().column(column).clustered() && !rising.get(scan.firstColumn() + column)) {
        rising.set(scan.firstColumn() + column);
        clusteredRanges.add(
            new ClusteredRange(column, conditionOn(scan.table().column(column).name()).ranges()));
      }
    }
    this.scatteredFilter =
        Expr.and(filter.conjuncts().stream().filter(term -> !readsOnly(term, rising)).toList());
    if (engine.hasGranules()
        && !scan.modifiers().isFinal()
        && scan.modifiers().sample().isEmpty()) {
      scan.table().projections().forEach(this::addProjection);
    }
  }

  /** The table whose statistics hold; {@code file()} reads one under another format. */
  public static Table catalogTable(Scan scan) {
    return scan.modifiers().parts().isEmpty() ? scan.table() : scan.modifiers().parts().get(0);
  }

  boolean isFiltered() {
    return !filter.equals(Expr.Literal.TRUE);
  }

  private void checkModifiers(Session session) {
    Table table = scan.table();
    boolean mergesRows =
        engine == TableEngine.REPLACING_MERGE_TREE || engine == TableEngine.FOLDING_MERGE_TREE;
    if (scan.modifiers().isFinal() && !mergesRows) {
      if (table.engine().isPresent() || !engine.hasGranules()) {
        throw new Rejection(
            "illegal-final",
            table.name() + " merges no rows, so it takes no FINAL",
            scan.position());
      }
      session.warn(
          new Warning(
              "assumed",
              "FINAL needs an engine such as ReplacingMergeTree; give "
                  + table.name()
                  + "'s in the catalog",
              scan.position()));
    }
    if (scan.modifiers().sample().isPresent()) {
      session.warn(
          new Warning(
              "not-modelled",
              "the granules that SAMPLE skips are not modelled; it only scales the rows",
              scan.position()));
    }
    if (!table.partitionedBy().isEmpty()) {
      session.warn(
          new Warning(
              "not-modelled",
              "the pruning of " + table.name() + "'s partitions is not modelled",
              scan.position()));
    }
  }

  private KeyCondition conditionOn(String column) {
    return new KeyCondition(
        filter, scan.idOf(column), scan.table().column(scan.table().columnIndex(column)).type());
  }

  private String doubt(List<String> key, boolean firstIsComplete) {
    if (!firstIsComplete) {
      return "a test of "
          + key.get(0)
          + " has no constant that plansim can work out, and is taken to prune nothing";
    }
    BitSet read = filter.columns();
    return key.stream()
        .skip(1)
        .filter(name -> scan.idOf(name) >= 0 && read.get(scan.idOf(name)))
        .filter(name -> !conditionOn(name).ranges().isAll())
        .findFirst()
        .map(name -> "only the first key column prunes here, but ClickHouse may also use " + name)
        .orElse("");
  }

  private void addProjection(Projection projection) {
    int first =
        projection.sortedBy().isEmpty()
            ? -1
            : scan.table().columnIndex(projection.sortedBy().get(0));
    if (first >= 0) {
      boolean covers =
          projection.columns().contains("*")
              || Arrays.stream(columns)
                  .mapToObj(column -> scan.table().column(column).name())
                  .allMatch(
                      name ->
                          projection.columns().contains(name)
                              || projection.sortedBy().contains(name));
      projections.add(
          new ProjectionAccess(
              projection,
              first,
              conditionOn(projection.sortedBy().get(0)),
              covers,
              projection.columns().contains(Projection.PART_OFFSET)));
    }
  }
}
