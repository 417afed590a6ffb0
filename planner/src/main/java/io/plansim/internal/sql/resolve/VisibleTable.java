package io.plansim.internal.sql.resolve;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.bind.FromItem;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One item of FROM, as expressions name it and its columns. */
final class VisibleTable {
  /** A column, by its place. */
  record Column(VisibleTable relation, int index) {
    String name() {
      return relation.columns.get(index);
    }

    String qualifiedName() {
      return relation.alias + "." + name();
    }
  }

  /** The expression that a column stands for, and the tables whose columns that reads. */
  record Computed(Term term, List<VisibleTable> over) {}

  /** By the columns' places. */
  final Map<Integer, Supplier<Computed>> computed = new HashMap<>();

  /** Null if all columns are computed. */
  private final @Nullable FromItem item;

  /** What explanations call it. */
  final String alias;

  final List<String> columns;

  /** The columns that {@code *} leaves out. */
  final Set<String> unstarred = new HashSet<>();

  private final Dialect dialect;
  private final Map<String, Integer> places = new HashMap<>();

  /** Its alias, or else the last part of its name. */
  private final String name;

  private final List<String> table;

  /** {@code table} is its name as written, with any database; {@code name} is its alias or that. */
  VisibleTable(
      @Nullable FromItem item,
      String alias,
      String name,
      List<String> table,
      List<String> columns,
      Dialect dialect) {
    this.item = item;
    this.alias = alias;
    this.name = dialect.key(name);
    this.table = table.stream().map(dialect::key).toList();
    this.columns = columns;

    this.dialect = dialect;
    for (int i = columns.size() - 1; i >= 0; i--) {
      places.put(dialect.key(columns.get(i)), i);
    }
  }

  FromItem item() {
    return requireNonNull(item);
  }

  void alsoCalled(String column, int index) {
    places.putIfAbsent(dialect.key(column), index);
  }

  /** Those that a qualifier names. A table that has an alias still answers to its own name. */
  static List<VisibleTable> named(List<String> qualifier, List<VisibleTable> relations) {
    List<VisibleTable> byAlias =
        relations.stream().filter(relation -> relation.hasAlias(qualifier)).toList();
    return byAlias.isEmpty()
        ? relations.stream().filter(relation -> relation.hasTable(qualifier)).toList()
        : byAlias;
  }

  private boolean hasAlias(List<String> qualifier) {
    return qualifier.size() == 1 && name.equals(dialect.key(qualifier.get(0)));
  }

  private boolean hasTable(List<String> qualifier) {
    int shared = Math.min(qualifier.size(), table.size());
    return shared > 0
        && IntStream.rangeClosed(1, shared)
            .allMatch(
                back ->
                    table
                        .get(table.size() - back)
                        .equals(dialect.key(qualifier.get(qualifier.size() - back))));
  }

  @Nullable Column column(String written) {
    Integer index = places.get(dialect.key(written));
    return index == null ? null : new Column(this, index);
  }

  Stream<Column> starred() {
    return IntStream.range(0, columns.size())
        .mapToObj(index -> new Column(this, index))
        .filter(column -> !unstarred.contains(column.name()));
  }
}
