package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.catalog.ColumnType;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.clickhouse.Syntax.Call;
import io.plansim.internal.sql.clickhouse.Syntax.Constant;
import io.plansim.internal.sql.clickhouse.Syntax.Name;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import io.plansim.internal.sql.clickhouse.Syntax.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** Lowers the expressions of one SELECT. */
final class TermLowering {
  private static final Set<String> NILADIC =
      Set.of("CURRENT_DATE", "CURRENT_TIMESTAMP", "INF", "NAN");

  private final Lowering lowering;
  private final Scope scope;

  TermLowering(Lowering lowering, Scope scope) {
    this.lowering = lowering;
    this.scope = scope;
  }

  SqlNode lower(Term term) {
    return lowering.nested(term.at(), () -> node(term));
  }

  List<SqlNode> lowerAll(List<Term> terms) {
    List<SqlNode> nodes = new ArrayList<>();
    for (Term term : terms) {
      if (term instanceof Syntax.Star star) {
        addColumns(star, nodes);
      } else {
        nodes.add(lower(term));
      }
    }
    return nodes;
  }

  /** A star among a function's arguments, as in {@code cityHash64(*)}. */
  private void addColumns(Syntax.Star star, List<SqlNode> nodes) {
    scope.columnsOf(star).forEach(column -> nodes.add(column(column, star.at())));
  }

  private SqlNode node(Term term) {
    if (term instanceof Constant constant) {
      return Nodes.literal(constant.value(), term.at());
    }
    if (term instanceof Name name) {
      return name(name);
    }
    if (term instanceof Call call) {
      return call(Functions.canonical(call));
    }
    if (term instanceof Syntax.Aliased aliased) {
      return definition(aliased.alias(), aliased.term());
    }
    if (term instanceof Syntax.DistinctCall distinct) {
      return aggregate(distinct.call(), true);
    }
    if (term instanceof Syntax.Over over) {
      return over(over);
    }
    if (term instanceof Syntax.Lambda lambda) {
      return lambda(lambda);
    }
    if (term instanceof Syntax.Subquery subquery) {
      return scalar(subquery);
    }
    throw new InputException(term.at(), "expected an expression, but found *");
  }

  SqlNode column(Scope.Column column, Position at) {
    return lowering.nested(
        at, () -> Nodes.name(List.of(column.relation().alias(), column.name()), at));
  }

  /** ClickHouse's order: a lambda's parameter, an alias, a column, then what lies further out. */
  private SqlNode name(Name name) {
    List<String> parts = name.parts();
    Position at = name.at();
    String simple = parts.size() == 1 ? parts.get(0) : "";
    if (scope.lambdaParameters.contains(parts.get(0))) {
      return call(new Call(at, Functions.PARAMETER, new Constant(at, parts.get(0))));
    }
    boolean expanding = scope.expanding.contains(simple);
    Term own = scope.aliases.get(simple);
    if (own != null && !expanding) {
      return definition(simple, own);
    }
    Optional<Term> inherited = expanding ? Optional.empty() : scope.definitions.term(simple);
    for (Scope level = scope; level != null; level = level.outer) {
      Optional<Scope.Column> column = Scope.column(parts, level.relations);
      if (column.isPresent()) {
        return column(column.get(), at);
      }
      if (inherited.isPresent()) {
        return definition(simple, inherited.get());
      }
    }
    if (NILADIC.contains(simple.toUpperCase(Locale.ROOT))) {
      return call(new Call(at, simple));
    }
    Name whole = new Name(at, parts.subList(0, parts.size() - 1));
    if (!whole.parts().isEmpty() && scope.knows(whole)) {
      return call(
          new Call(at, "tupleElement", whole, new Constant(at, parts.get(parts.size() - 1))));
    }
    throw scope.unknown(name);
  }

  private SqlNode definition(String alias, Term term) {
    boolean entered = scope.expanding.add(alias);
    SqlNode node = lower(term);
    if (entered) {
      scope.expanding.remove(alias);
    }
    return node;
  }

  private SqlNode call(Call call) {
    if (InLowering.isIn(call)) {
      return new InLowering(lowering, scope, this).lower(call);
    }
    if (call.function().equals("exists")
        && call.args().size() == 1
        && call.args().get(0) instanceof Syntax.Subquery subquery) {
      return Nodes.exists(subquery(subquery).node(), call.at());
    }
    if (Aggregates.contains(call.function()) || call.function().equalsIgnoreCase("grouping")) {
      return aggregate(call, false);
    }
    Optional<String> type = castType(call);
    if (type.isPresent()) {
      return Nodes.call(Op.CAST, type.get(), List.of(lower(call.args().get(0))), call.at());
    }
    Op op = Functions.operator(call);
    List<SqlNode> args =
        op == Op.FUNCTION ? lowerAll(call.args()) : call.args().stream().map(this::lower).toList();
    return Nodes.call(op, op == Op.FUNCTION ? call.function() : op.symbol(), args, call.at());
  }

  /** The target of a CAST, in a catalog's spelling where it has one. */
  static Optional<String> castType(Call call) {
    if (call.function().equals("CAST")
        && call.args().size() == 2
        && call.args().get(1) instanceof Constant constant
        && constant.value() instanceof String type) {
      return Optional.of(ColumnType.parse(type).map(ColumnType::toString).orElse(type));
    }
    return Optional.empty();
  }

  private SqlNode aggregate(Call call, boolean distinct) {
    if (distinct && !Aggregates.contains(call.function())) {
      throw new InputException(
          call.at(), "DISTINCT goes with an aggregate, and " + call.function() + " is none");
    }
    lowering.aggregates.add(call.function().toLowerCase(Locale.ROOT));
    return Nodes.aggregate(call.function(), distinct, lowerAll(call.args()), call.at());
  }

  private SqlNode over(Syntax.Over over) {
    List<Term> partitionBy = new ArrayList<>();
    List<Syntax.OrderItem> orderBy = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Window window = over.window(); window != null; window = scope.windows.get(window.base())) {
      partitionBy.addAll(window.partitionBy());
      orderBy.addAll(window.orderBy());
      String base = window.base();
      if (!base.isEmpty() && (!scope.windows.containsKey(base) || !seen.add(base))) {
        throw new InputException(over.at(), "no WINDOW clause defines " + base);
      }
    }
    return Nodes.over(
        Nodes.aggregate(over.call().function(), false, lowerAll(over.call().args()), over.at()),
        lowerAll(partitionBy),
        orderBy.stream()
            .map(item -> Nodes.directed(lower(item.term()), item.descending()))
            .toList(),
        over.at());
  }

  /** Only the columns that a lambda's body reads matter to a plan. */
  private SqlNode lambda(Syntax.Lambda lambda) {
    int before = scope.lambdaParameters.size();
    scope.lambdaParameters.addAll(lambda.parameters());
    SqlNode body = lower(lambda.body());
    scope.lambdaParameters.subList(before, scope.lambdaParameters.size()).clear();
    return Nodes.call(Op.FUNCTION, "lambda", List.of(body), lambda.at());
  }

  Lowering.Lowered subquery(Syntax.Subquery subquery) {
    return lowering.query(subquery.query(), scope.definitions.inherited(), scope);
  }

  /** A subquery of several columns gives a tuple. */
  private SqlNode scalar(Syntax.Subquery subquery) {
    Lowering.Lowered lowered = subquery(subquery);
    return lowered.columns().size() == 1 ? lowered.node() : asTuple(lowered, subquery.at());
  }

  private SqlNode asTuple(Lowering.Lowered lowered, Position at) {
    String alias = scope.unusedAlias("subquery");
    List<SqlNode> columns =
        lowered.columns().stream().map(name -> Nodes.name(List.of(alias, name), at)).toList();
    SqlNode tuple = Nodes.call(Op.FUNCTION, "tuple", columns, at);
    return Nodes.select(at, false, List.of(tuple), Nodes.as(lowered.node(), alias, at));
  }
}
