package io.plansim.internal.sql.resolve;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.sql.Dialect.Feature;
import io.plansim.internal.sql.bind.FromItem;
import io.plansim.internal.sql.bind.QueryNode;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Name;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;

/** Resolves the tables, subqueries and table functions of a FROM clause. */
record TableResolver(Scope scope, boolean onlySorts) {
  FromItem resolve(Syntax.Table written) {
    Term source = written.source();
    if (source instanceof Call call
        && call.function().equals("view")
        && call.args().size() == 1
        && call.args().get(0) instanceof Syntax.Subquery viewed) {
      source = viewed;
    }
    if (source instanceof Syntax.Subquery subquery) {
      Syntax.NamedQuery unnamed =
          new Syntax.NamedQuery(source.at(), "", List.of(), subquery.query());
      return derived(
          written,
          List.of(),
          new Definitions.Found(unnamed, Block.Role.DERIVED, scope.definitions.inherited()));
    }
    TableLookup lookup = scope.resolver.lookup;
    if (source instanceof Name name) {
      Optional<Definitions.Found> defined = scope.definitions.query(name);
      return defined.isPresent()
          ? derived(written, name.parts(), defined.get())
          : stored(
              written,
              name.parts(),
              "",
              new TableLookup.Found(lookup.named(name.parts(), name.at()), List.of()));
    }
    Call call = (Call) source;
    TableLookup.Found found =
        isNumbers(call)
            ? new TableLookup.Found(numbers(call), List.of())
            : lookup.called(constants().tableFunction(call));
    return stored(written, List.of(call.function()), call.function(), found);
  }

  static boolean isNumbers(Call call) {
    return call.function().equals("numbers")
        && (call.args().size() == 1 || call.args().size() == 2);
  }

  private Table numbers(Call call) {
    long rows = constants().rows(call.args().get(call.args().size() - 1), "a count of numbers");
    Column number =
        Column.builder("number", ColumnType.UINT64).nullable(false).distinct(rows).build();
    return Table.builder("numbers", rows, Saturating.multiply(rows, Long.BYTES))
        .columns(List.of(number))
        .fixed(true)
        .build();
  }

  private Constants constants() {
    return new Constants(scope.definitions, scope.resolver.vocabulary);
  }

  private FromItem derived(Syntax.Table written, List<String> name, Definitions.Found found) {
    if (written.isFinal() || written.sample() != null) {
      throw new InputException(
          written.source().at(), "FINAL and SAMPLE go with a table, not with a subquery");
    }
    QueryNode query = scope.resolver.query(found.named().query(), found.definitions(), scope.outer);
    List<String> columns =
        renamed(
            renamed(query.names(), found.named().columns(), written),
            written.columnAliases(),
            written);
    FromItem.Derived source =
        new FromItem.Derived(
            query,
            onlySorts ? null : found.role(),
            name.isEmpty() ? "" : name.get(name.size() - 1),
            columns);
    return enter(written, name, source, columns, Set.of());
  }

  private FromItem stored(
      Syntax.Table written, List<String> name, String function, TableLookup.Found found) {
    OptionalDouble sample =
        written.sample() == null
            ? OptionalDouble.empty()
            : OptionalDouble.of(constants().number(written.sample(), "a SAMPLE").doubleValue());
    Scan.Modifiers modifiers =
        new Scan.Modifiers(written.isFinal(), sample, function, found.parts());
    List<String> columns = renamed(found.table().columnNames(), written.columnAliases(), written);
    return enter(
        written,
        name,
        new FromItem.Stored(found.table(), modifiers),
        columns,
        scope.resolver.lookup.virtualColumns());
  }

  /** But for ClickHouse, the engines let a list name only the first columns. */
  private List<String> renamed(List<String> before, List<String> given, Syntax.Table written) {
    int least =
        scope.has(Feature.CLICKHOUSE_NAMES) && !given.isEmpty() ? before.size() : given.size();
    if (given.size() > before.size() || Set.copyOf(given).size() < least) {
      throw new InputException(
          written.source().at(),
          "this needs " + Units.count(before.size(), "different column name"));
    }
    return Stream.concat(given.stream(), before.stream().skip(given.size())).toList();
  }

  private FromItem enter(
      Syntax.Table written,
      List<String> table,
      FromItem.Source source,
      List<String> columns,
      Set<String> unstarred) {
    Position at = written.source().at();
    String name =
        !written.alias().isEmpty() || table.isEmpty()
            ? written.alias()
            : table.get(table.size() - 1);
    String key = scope.dialect.key(written.alias());
    if (!key.isEmpty()
        && scope.relations.stream()
            .anyMatch(earlier -> scope.dialect.key(earlier.alias).equals(key))) {
      throw new InputException(at, "two tables are called " + written.alias());
    }
    String alias =
        scope.has(Feature.CLICKHOUSE_NAMES)
            ? scope.unusedAlias(name.isEmpty() ? "subquery" : name)
            : name;
    FromItem item = scope.resolver.binding.add(source, alias, at);
    scope.relations.add(
        new VisibleTable(item, alias, name, table, columns, unstarred, scope.dialect));
    return item;
  }
}
