package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.Scan;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.sql.clickhouse.Lowering.Lowered;
import io.plansim.internal.sql.clickhouse.Scope.Relation;
import io.plansim.internal.sql.clickhouse.Syntax.ArrayJoin;
import io.plansim.internal.sql.clickhouse.Syntax.Call;
import io.plansim.internal.sql.clickhouse.Syntax.Name;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Lowers a FROM clause, and enters its relations into the scope. */
final class FromLowering {
  private final Lowering lowering;
  private final Scope scope;
  private final TermLowering terms;

  FromLowering(Lowering lowering, Scope scope, TermLowering terms) {
    this.lowering = lowering;
    this.scope = scope;
    this.terms = terms;
  }

  /** An ARRAY JOIN becomes a name for its element, and a mark among {@code filters}. */
  SqlNode lower(Syntax.From from, List<SqlNode> filters) {
    from.arrayJoins().forEach(this::nameElement);
    SqlNode node = table(from.first());
    for (Syntax.Join join : from.joins()) {
      SqlNode right = table(join.right());
      lowering.annotations.joins.put(join.at().start(), join.form());
      node = Nodes.join(join, node, right, condition(join));
    }
    for (ArrayJoin unfolded : from.arrayJoins()) {
      boolean last = unfolded.joinsBefore() == from.joins().size();
      String mark = last ? Functions.ARRAY_JOIN : Functions.ARRAY_JOIN_BEFORE_JOIN;
      filters.add(terms.lower(new Call(unfolded.array().at(), mark, unfolded.array())));
    }
    return node;
  }

  private void nameElement(ArrayJoin unfolded) {
    Term array = unfolded.array();
    if (array instanceof Syntax.Aliased aliased) {
      scope.aliases.put(aliased.alias(), new Call(array.at(), Functions.ELEMENT, aliased.term()));
    } else if (array instanceof Name name) {
      String column = name.parts().get(name.parts().size() - 1);
      Term whole = scope.aliases.getOrDefault(column, array);
      scope.aliases.put(column, new Call(array.at(), Functions.ELEMENT, whole));
    } else {
      throw new InputException(array.at(), "an expression in ARRAY JOIN needs an alias");
    }
  }

  private @Nullable SqlNode condition(Syntax.Join join) {
    if (join.using().isEmpty()) {
      return join.on() == null ? null : terms.lower(join.on());
    }
    List<Relation> left = scope.relations.subList(0, scope.relations.size() - 1);
    Relation right = scope.relations.get(left.size());
    List<SqlNode> tests = new ArrayList<>();
    for (Name key : join.using()) {
      Optional<Scope.Column> ofLeft = Scope.column(key.parts(), left);
      Optional<Scope.Column> ofRight = Scope.column(key.parts(), List.of(right));
      if (ofLeft.isEmpty() || ofRight.isEmpty()) {
        String side = ofLeft.isEmpty() ? "left" : "right";
        throw new InputException(
            key.at(), "the " + side + " side has no column " + key.parts().get(0));
      }
      scope.mergedByUsing.add(ofRight.get().qualifiedName());
      // The last column of an ASOF join's USING is its inequality.
      boolean nearest =
          join.form().strictness() == JoinForm.Strictness.ASOF
              && tests.size() == join.using().size() - 1;
      Op op = nearest ? Op.GE : Op.EQ;
      List<SqlNode> sides =
          List.of(terms.column(ofLeft.get(), key.at()), terms.column(ofRight.get(), key.at()));
      tests.add(Nodes.call(op, op.symbol(), sides, key.at()));
    }
    return Nodes.and(tests);
  }

  private SqlNode table(Syntax.Table written) {
    Term source = written.source();
    if (source instanceof Call call
        && call.function().equals("view")
        && call.args().size() == 1
        && call.args().get(0) instanceof Syntax.Subquery viewed) {
      source = viewed;
    }
    if (source instanceof Syntax.Subquery subquery) {
      return derived(
          written, "", new Definitions.Named(subquery.query(), scope.definitions.inherited()));
    }
    if (source instanceof Name name) {
      Optional<Definitions.Named> defined = scope.definitions.query(name.parts());
      if (defined.isPresent()) {
        return derived(written, name.parts().get(0), defined.get());
      }
      Table table = lowering.lookup.named(name.parts(), name.at());
      return stored(written, name.parts(), "", new TableLookup.Found(table, List.of()));
    }
    Call call = (Call) source;
    TableLookup.Found found =
        isNumbers(call)
            ? new TableLookup.Found(numbers(call), List.of())
            : lowering.lookup.called(new Constants(scope.definitions).tableFunction(call));
    return stored(written, List.of(call.function()), call.function(), found);
  }

  static boolean isNumbers(Call call) {
    return call.function().equals("numbers")
        && (call.args().size() == 1 || call.args().size() == 2);
  }

  private Table numbers(Call call) {
    Term last = call.args().get(call.args().size() - 1);
    long rows = new Constants(scope.definitions).rows(last, "a count of numbers");
    Column number =
        Column.builder("number", ColumnType.UINT64).nullable(false).distinct(rows).build();
    return Table.builder("numbers", rows, Saturating.multiply(rows, Long.BYTES))
        .columns(List.of(number))
        .fixed(true)
        .build();
  }

  private SqlNode derived(Syntax.Table written, String name, Definitions.Named query) {
    Position at = written.source().at();
    if (written.isFinal() || written.sample() != null) {
      throw new InputException(at, "FINAL and SAMPLE go with a table, not with a subquery");
    }
    Lowered lowered = lowering.query(query.query(), query.definitions(), scope.outer);
    List<String> renamed = written.columnAliases();
    if (!renamed.isEmpty() && Set.copyOf(renamed).size() != lowered.columns().size()) {
      throw new InputException(
          at,
          "this subquery needs " + Units.count(lowered.columns().size(), "different column name"));
    }
    String alias =
        enter(
            written,
            List.of(name.isEmpty() ? "subquery" : name),
            renamed.isEmpty() ? lowered.columns() : renamed,
            Set.of());
    return Nodes.as(lowered.node(), alias, renamed, at);
  }

  private SqlNode stored(
      Syntax.Table written, List<String> name, String function, TableLookup.Found found) {
    Position at = written.source().at();
    OptionalDouble sample =
        written.sample() == null
            ? OptionalDouble.empty()
            : OptionalDouble.of(
                new Constants(scope.definitions)
                    .number(written.sample(), "a SAMPLE")
                    .doubleValue());
    lowering.annotations.tables.put(
        at.start(), new Scan.Modifiers(written.isFinal(), sample, function, found.parts()));
    String alias =
        enter(written, name, found.table().columnNames(), lowering.lookup.virtualColumns());
    return Nodes.as(Nodes.name(List.of(lowering.register(found.table())), at), alias, at);
  }

  private String enter(
      Syntax.Table written, List<String> name, List<String> columns, Set<String> virtual) {
    String bare = name.get(name.size() - 1);
    if (scope.relations.stream().anyMatch(earlier -> earlier.alias().equals(written.alias()))) {
      throw new InputException(written.source().at(), "two tables are called " + written.alias());
    }
    String alias = scope.unusedAlias(written.alias().isEmpty() ? bare : written.alias());
    Set<String> names = new HashSet<>(List.of(bare, String.join(".", name), written.alias()));
    scope.relations.add(new Relation(alias, names, new LinkedHashSet<>(columns), virtual));
    return alias;
  }
}
