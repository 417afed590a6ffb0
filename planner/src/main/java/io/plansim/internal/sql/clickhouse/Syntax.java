package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query as it was written, before any name is resolved. */
final class Syntax {
  private Syntax() {}

  /** An expression. As in ClickHouse, an operator is a call: {@code a + b} is {@code plus}. */
  sealed interface Term {
    Position at();
  }

  record Name(Position at, List<String> parts) implements Term {}

  /** The value is of a class that {@code Expr.Literal} allows. */
  record Constant(Position at, @Nullable Object value) implements Term {}

  record Call(Position at, String function, List<Term> args) implements Term {
    Call(Position at, String function, Term... args) {
      this(at, function, List.of(args));
    }
  }

  /** An aggregate over the distinct values of its arguments. */
  record DistinctCall(Position at, Call call) implements Term {}

  /** A window function. Its frame decides nothing in a plan, and is dropped. */
  record Over(Position at, Call call, Window window) implements Term {}

  record Lambda(Position at, List<String> parameters, Term body) implements Term {}

  record Subquery(Position at, Query query) implements Term {}

  record Aliased(Position at, Term term, String alias) implements Term {}

  /**
   * {@code *}, {@code t.*} or {@code COLUMNS('regexp')}, with EXCEPT and REPLACE.
   *
   * @param table empty for all tables
   */
  record Star(
      Position at,
      String table,
      @Nullable Pattern matching,
      Set<String> except,
      Map<String, Term> replace)
      implements Term {}

  /** {@code base} is the name of a window that this one extends, or empty. */
  record Window(String base, List<Term> partitionBy, List<OrderItem> orderBy) {}

  record OrderItem(Term term, boolean descending) {}

  sealed interface Query {
    Position at();
  }

  enum SetOperator {
    UNION,
    INTERSECT,
    EXCEPT
  }

  record SetOperation(Position at, SetOperator operator, boolean all, List<Query> inputs)
      implements Query {}

  /** WITH, in force for a query and all that is nested in it. */
  record With(Position at, Map<String, Query> queries, List<Term> terms, Query body)
      implements Query {}

  record Select(
      Position at,
      boolean distinct,
      List<Term> items,
      @Nullable From from,
      List<Term> filters,
      @Nullable GroupBy groupBy,
      @Nullable Term having,
      Map<String, Window> windows,
      @Nullable Term qualify,
      Ending ending)
      implements Query {

    /** The expressions of all clauses, but for the tables and arrays of FROM. */
    List<Term> terms() {
      List<Term> terms = new ArrayList<>(items);
      terms.addAll(filters);
      if (from != null) {
        from.joins().stream().map(Join::on).filter(Objects::nonNull).forEach(terms::add);
      }
      if (groupBy != null) {
        groupBy.sets().forEach(terms::addAll);
      }
      Stream.of(having, qualify).filter(Objects::nonNull).forEach(terms::add);
      ending.orderBy().forEach(item -> terms.add(item.term()));
      if (ending.limitBy() != null) {
        terms.addAll(ending.limitBy().keys());
      }
      return terms;
    }
  }

  /** What follows the computation of a SELECT's rows: their order and number. */
  record Ending(
      List<OrderItem> orderBy,
      @Nullable LimitBy limitBy,
      @Nullable Term offset,
      @Nullable Term limit,
      boolean withTies) {}

  record LimitBy(Term count, List<Term> keys) {}

  enum Grouping {
    PLAIN,
    ALL,
    ROLLUP,
    CUBE,
    SETS
  }

  /** {@code sets} has one entry, but for GROUPING SETS. */
  record GroupBy(Position at, Grouping form, List<List<Term>> sets, boolean totals) {}

  record From(Table first, List<Join> joins, List<ArrayJoin> arrayJoins) {
    List<Table> tables() {
      return Stream.concat(Stream.of(first), joins.stream().map(Join::right)).toList();
    }
  }

  /** One array of an ARRAY JOIN, written after {@code joinsBefore} joins. */
  record ArrayJoin(Term array, int joinsBefore) {}

  /**
   * A source of rows.
   *
   * @param source a {@link Name}, a {@link Subquery} or the {@link Call} of a table function
   * @param alias empty if there is none
   */
  record Table(
      Term source,
      String alias,
      List<String> columnAliases,
      boolean isFinal,
      @Nullable Term sample) {}

  record Join(Position at, JoinForm form, Table right, @Nullable Term on, List<Name> using) {}

  /** Visits a term and all within it, outside subqueries. A long sum is no deep recursion. */
  static void visit(Term root, Consumer<Term> visitor) {
    Deque<Term> pending = new ArrayDeque<>(List.of(root));
    while (!pending.isEmpty()) {
      Term term = pending.remove();
      visitor.accept(term);
      pending.addAll(children(term));
    }
  }

  /** The operands of a term; a subquery's own terms are not among them. */
  private static List<Term> children(Term term) {
    if (term instanceof Call call) {
      return call.args();
    }
    if (term instanceof DistinctCall distinct) {
      return distinct.call().args();
    }
    if (term instanceof Over over) {
      return over.call().args();
    }
    if (term instanceof Lambda lambda) {
      return List.of(lambda.body());
    }
    return term instanceof Aliased aliased ? List.of(aliased.term()) : List.of();
  }
}
