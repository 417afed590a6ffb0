package io.plansim.internal.sql.bind;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.logical.Block;
import io.plansim.internal.sql.Dialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** What the steps that bind one statement tell each other, beside the tree. */
final class Binding {
  private static final Limit DEPTH =
      new Limit("levels of nested queries and expressions in SQL", 400);
  private static final Limit PARTS =
      new Limit(
          "names, constants and operators in one SQL query, aliases, WITH and views expanded",
          200_000);
  private static final Limit FROM_ITEMS =
      new Limit("tables and subqueries in one SQL query, WITH and views expanded", 2_000);
  private static final Limit COLUMNS = new Limit("table columns in one SQL query", 200_000);

  /**
   * One item of a FROM clause.
   *
   * @param alias empty for a subquery that has none
   * @param table null for a subquery
   * @param role null for a table, and for a set operation that is wrapped only to be sorted
   */
  record FromItem(
      String alias,
      @Nullable Table table,
      Block.@Nullable Role role,
      String definition,
      Position position) {}

  final Source source;
  final Dialect dialect;
  final Tables tables;

  /** By the AS call that every item has once it is normalized. */
  final IdentityHashMap<SqlNode, FromItem> fromItems = new IdentityHashMap<>();

  /** The number of rows of each SELECT that stands for a VALUES. */
  final IdentityHashMap<SqlNode, Integer> valuesRows = new IdentityHashMap<>();

  /** The tables read, by the name that Calcite knows them under. */
  final Map<String, Table> tablesRead = new LinkedHashMap<>();

  /** The first parts of qualified table names, which may stand before a column's table too. */
  final Set<String> databases = new HashSet<>();

  /** Whether some join is written with USING or NATURAL. */
  boolean hasUsing;

  final Set<String> selectAliases = new LinkedHashSet<>();

  private final List<FromItem> writtenOrder = new ArrayList<>();
  private int depth;
  private long parts;
  private long columns;

  Binding(Source source, Dialect dialect, Tables tables) {
    this.source = source;
    this.dialect = dialect;
    this.tables = tables;
  }

  /** Counts one more part of the query, {@code levels} deeper than the current one. */
  <T> T nested(int levels, Position position, Supplier<T> work) {
    PARTS.check(++parts, position);
    depth += levels;
    DEPTH.check(depth, position);
    T result = work.get();
    depth -= levels;
    return result;
  }

  /** The parts counted so far. */
  long parts() {
    return parts;
  }

  /** Counts the parts that the validator will copy in for an alias. */
  void addParts(long more, Position position) {
    parts += more;
    PARTS.check(parts, position);
  }

  void add(SqlNode call, FromItem item) {
    fromItems.put(call, item);
    writtenOrder.add(item);
    FROM_ITEMS.check(writtenOrder.size(), item.position());
    columns += item.table() == null ? 0 : item.table().columns().size();
    COLUMNS.check(columns, item.position());
  }

  Position position(SqlNode node) {
    return ParsedQuery.position(node.getParserPosition(), source);
  }

  List<String> aliases() {
    return writtenOrder.stream().map(FromItem::alias).filter(alias -> !alias.isEmpty()).toList();
  }

  /** The columns of the table with an alias; with none, every name that the query may mean. */
  List<String> columnNames(@Nullable String alias) {
    List<String> all = new ArrayList<>();
    for (FromItem item : writtenOrder) {
      if (item.table() != null) {
        if (item.alias().equals(alias)) {
          return new ArrayList<>(item.table().columnNames());
        }
        all.addAll(item.table().columnNames());
      }
    }
    all.addAll(selectAliases);
    return new ArrayList<>(new LinkedHashSet<>(all));
  }
}
