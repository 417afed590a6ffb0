package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.clickhouse.Syntax.Call;
import io.plansim.internal.sql.clickhouse.Syntax.Ending;
import io.plansim.internal.sql.clickhouse.Syntax.From;
import io.plansim.internal.sql.clickhouse.Syntax.GroupBy;
import io.plansim.internal.sql.clickhouse.Syntax.Grouping;
import io.plansim.internal.sql.clickhouse.Syntax.LimitBy;
import io.plansim.internal.sql.clickhouse.Syntax.OrderItem;
import io.plansim.internal.sql.clickhouse.Syntax.Query;
import io.plansim.internal.sql.clickhouse.Syntax.Select;
import io.plansim.internal.sql.clickhouse.Syntax.SetOperation;
import io.plansim.internal.sql.clickhouse.Syntax.SetOperator;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import io.plansim.internal.sql.clickhouse.Syntax.Window;
import io.plansim.internal.sql.clickhouse.Syntax.With;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SELECT with its clauses, WITH, and set operations. */
final class QueryParser {
  private final Tokens in;
  private final TermParser terms;
  private final FromParser sources;
  private final Consumer<Optional<Position>> settingsClause;
  private int subqueryDepth;

  /**
   * Creates a parser.
   *
   * @param settingsClause parses the list after SETTINGS, given the SELECT if it is a subquery
   */
  QueryParser(Tokens in, Consumer<Optional<Position>> settingsClause) {
    this.in = in;
    this.settingsClause = settingsClause;
    this.terms = new TermParser(in, this::subquery);
    this.sources = new FromParser(in, terms);
  }

  TermParser terms() {
    return terms;
  }

  /** A query whose SETTINGS would hold for it alone. */
  Query subquery() {
    subqueryDepth++;
    Query query = query();
    subqueryDepth--;
    return query;
  }

  /** A leading WITH reaches every SELECT of a UNION. */
  Query query() {
    return in.nested(() -> in.at("WITH") ? with(this::union) : union());
  }

  private Query with(Supplier<Query> body) {
    Position start = in.take().at();
    if (in.at("RECURSIVE") && !in.peek(1).is("AS")) {
      throw SqlErrors.notModelled(start, "WITH RECURSIVE");
    }
    Map<String, Query> queries = new LinkedHashMap<>();
    List<Term> named = new ArrayList<>();
    do {
      if (in.peek().isName() && in.peek(1).is("AS") && in.peek(2).is("(")) {
        Token name = in.take();
        in.take();
        if (queries.put(name.text(), terms.operands().subquery().query()) != null) {
          throw new InputException(name.at(), "WITH defines " + name.text() + " twice");
        }
      } else {
        named.add(terms.aliased());
      }
    } while (in.accept(",") && !in.at("SELECT"));
    return new With(start, queries, named, body.get());
  }

  private Query union() {
    return setOperations(this::intersection, "UNION", "EXCEPT");
  }

  private Query intersection() {
    return setOperations(this::primary, "INTERSECT");
  }

  private Query setOperations(Supplier<Query> operand, String... operators) {
    Query left = operand.get();
    SetOperation open = null;
    while (true) {
      Position at = in.peek().at();
      String word = in.acceptOneOf(operators);
      if (word.isEmpty()) {
        return left;
      }
      SetOperator operator = SetOperator.valueOf(word);
      String mode = in.acceptOneOf("ALL", "DISTINCT");
      if (mode.isEmpty() && operator == SetOperator.UNION) {
        throw new InputException(at, "ClickHouse needs UNION ALL or UNION DISTINCT");
      }
      boolean all = !mode.equals("DISTINCT");
      if (open == null || open.operator() != operator || open.all() != all) {
        open = new SetOperation(at, operator, all, new ArrayList<>(List.of(left)));
        left = open;
      }
      open.inputs().add(operand.get());
    }
  }

  private Query primary() {
    if (in.accept("(")) {
      Query query = query();
      in.expect(")");
      return query;
    }
    return in.at("WITH") ? with(this::select) : select();
  }

  private Query select() {
    Position start = in.peek().at();
    From early = in.accept("FROM") ? sources.from() : null;
    in.expect("SELECT");
    List<Term> distinctOn =
        in.accept("DISTINCT", "ON", "(") ? in.until(")", terms::term) : List.of();
    boolean distinct = in.acceptOneOf("DISTINCT", "ALL").equals("DISTINCT");
    boolean top = in.peek(1).kind() == Token.Kind.NUMBER && in.accept("TOP");
    Term topCount = top ? terms.operands().operand() : null;
    List<Term> items = new ArrayList<>();
    do {
      items.add(terms.item());
    } while (in.accept(",") && !in.at("FROM"));
    From from = early == null && in.accept("FROM") ? sources.from() : early;
    // PREWHERE is a filter that the engine applies early; it prunes as WHERE does.
    List<Term> filters =
        Stream.of("PREWHERE", "WHERE").map(this::clause).filter(Objects::nonNull).toList();
    GroupBy groupBy = groupBy();
    Term having = clause("HAVING");
    Map<String, Window> windows = windows();
    Term qualify = clause("QUALIFY");
    Ending ending = ending(distinctOn, topCount);
    Position at = in.since(start);
    if (in.accept("SETTINGS")) {
      settingsClause.accept(subqueryDepth > 0 ? Optional.of(at) : Optional.empty());
    }
    return new Select(
        at, distinct, items, from, filters, groupBy, having, windows, qualify, ending);
  }

  private @Nullable Term clause(String keyword) {
    return in.accept(keyword) ? terms.aliased() : null;
  }

  private @Nullable GroupBy groupBy() {
    Position at = in.peek().at();
    if (!in.accept("GROUP", "BY")) {
      boolean totals = in.accept("WITH", "TOTALS");
      return totals ? new GroupBy(at, Grouping.PLAIN, List.of(List.of()), true) : null;
    }
    Grouping form = Grouping.PLAIN;
    List<List<Term>> sets;
    if (in.accept("ALL")) {
      form = Grouping.ALL;
      sets = List.of(List.of());
    } else if (in.accept("GROUPING", "SETS", "(")) {
      form = Grouping.SETS;
      sets = in.until(")", () -> elements(terms.term()));
    } else if (in.at("ROLLUP", "(") || in.at("CUBE", "(")) {
      form = Grouping.valueOf(in.take().upperCase());
      in.take();
      sets = List.of(in.until(")", terms::aliased));
    } else {
      List<Term> keys = in.commaSeparated(terms::aliased);
      sets = List.of(keys.size() == 1 ? elements(keys.get(0)) : keys);
    }
    if (in.at("WITH", "ROLLUP") || in.at("WITH", "CUBE")) {
      if (form != Grouping.PLAIN) {
        throw SqlErrors.notModelled(in.peek().at(), "this modifier on anything but a list of keys");
      }
      in.take();
      form = Grouping.valueOf(in.take().upperCase());
    }
    return new GroupBy(at, form, sets, in.accept("WITH", "TOTALS"));
  }

  private static List<Term> elements(Term term) {
    return term instanceof Call call && call.function().equals("tuple")
        ? call.args()
        : List.of(term);
  }

  private Map<String, Window> windows() {
    Map<String, Window> windows = new LinkedHashMap<>();
    if (in.accept("WINDOW")) {
      do {
        String name = in.name("the window's name");
        in.expect("AS");
        windows.put(name, terms.operands().calls().window());
      } while (in.accept(","));
    }
    return windows;
  }

  private Ending ending(List<Term> distinctOn, @Nullable Term top) {
    List<OrderItem> orderBy = terms.operands().calls().orderBy();
    LimitBy limitBy =
        distinctOn.isEmpty()
            ? null
            : new LimitBy(new Syntax.Constant(distinctOn.get(0).at(), BigDecimal.ONE), distinctOn);
    Term offset = null;
    Term limit = top;
    while (limit == null && in.accept("LIMIT")) {
      limit = terms.term();
      if (in.accept(",")) {
        offset = limit;
        limit = terms.term();
      } else if (in.accept("OFFSET")) {
        offset = terms.term();
      }
      if (limitBy == null && in.accept("BY")) {
        limitBy = new LimitBy(limit, in.commaSeparated(terms::aliased));
        offset = null;
        limit = null;
      }
    }
    if (offset == null && in.accept("OFFSET")) {
      offset = terms.term();
      in.acceptOneOf("ROW", "ROWS");
    }
    if (limit == null && (in.accept("FETCH", "FIRST") || in.accept("FETCH", "NEXT"))) {
      limit = terms.term();
      in.acceptOneOf("ROW", "ROWS");
      in.accept("ONLY");
    }
    return new Ending(orderBy, limitBy, offset, limit, in.accept("WITH", "TIES"));
  }
}
