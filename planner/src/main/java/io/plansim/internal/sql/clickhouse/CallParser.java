package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.clickhouse.Syntax.Call;
import io.plansim.internal.sql.clickhouse.Syntax.Constant;
import io.plansim.internal.sql.clickhouse.Syntax.DistinctCall;
import io.plansim.internal.sql.clickhouse.Syntax.OrderItem;
import io.plansim.internal.sql.clickhouse.Syntax.Over;
import io.plansim.internal.sql.clickhouse.Syntax.Star;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import io.plansim.internal.sql.clickhouse.Syntax.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Function calls: plain, parametric, windowed, and those with keywords between their arguments. */
final class CallParser {
  private static final Set<String> FRAMES = Set.of("ROWS", "RANGE", "GROUPS");
  private static final Set<String> TRIM_SIDES = Set.of("BOTH", "LEADING", "TRAILING");
  private static final Set<String> TAKE_A_UNIT =
      Set.of(
          "DATEADD",
          "DATE_ADD",
          "DATESUB",
          "DATE_SUB",
          "DATEDIFF",
          "DATE_DIFF",
          "TIMESTAMPADD",
          "TIMESTAMP_ADD",
          "TIMESTAMPSUB",
          "TIMESTAMP_SUB",
          "TIMESTAMPDIFF",
          "TIMESTAMP_DIFF");

  private final Tokens in;
  private final TermParser terms;

  CallParser(Tokens in, TermParser terms) {
    this.in = in;
    this.terms = terms;
  }

  Term call() {
    Token name = in.take();
    in.expect("(");
    Term special = special(name);
    if (special != null) {
      return special;
    }
    // The parameters of quantile(0.9)(x) are constants that change no plan.
    if (parametersComeFirst()) {
      in.until(")", terms::aliased);
      in.expect("(");
    }
    boolean distinct = !in.peek(1).is(")") && in.acceptOneOf("DISTINCT", "ALL").equals("DISTINCT");
    List<Term> args = in.until(")", this::argument);
    String function = name.text();
    if (name.is("count") && args.size() == 1 && args.get(0) instanceof Star && !distinct) {
      args.clear();
    }
    if (in.accept("FILTER", "(", "WHERE")) {
      function += "If";
      args.add(terms.term());
      in.expect(")");
    }
    if (!in.accept("RESPECT", "NULLS")) {
      in.accept("IGNORE", "NULLS");
    }
    Call call = new Call(in.since(name.at()), function, args);
    if (in.accept("OVER")) {
      Window window = in.at("(") ? window() : new Window(in.name("a window"), List.of(), List.of());
      return new Over(in.since(name.at()), call, window);
    }
    return distinct ? new DistinctCall(call.at(), call) : call;
  }

  private boolean parametersComeFirst() {
    return in.afterBrackets(-1).is("(");
  }

  private Term argument() {
    return in.at("SELECT") ? terms.operands().bareSubquery() : terms.aliased();
  }

  private @Nullable Term special(Token name) {
    if (name.is("EXTRACT") && in.peek(1).is("FROM")) {
      String unit = Functions.unitOfTime(in.take().text(), name.at());
      in.take();
      return close(name, "to" + (unit.equals("Day") ? "DayOfMonth" : unit), terms.term());
    }
    if (name.is("CAST")) {
      return cast(name);
    }
    if (name.is("SUBSTRING") || (name.is("TRIM") && in.peek().isOneOf(TRIM_SIDES))) {
      in.acceptOneOf(name.is("TRIM") ? TRIM_SIDES.toArray(String[]::new) : new String[0]);
      List<Term> args = new ArrayList<>();
      in.accept("FROM");
      do {
        args.add(terms.aliased());
      } while (!in.acceptOneOf(",", "FROM", "FOR").isEmpty());
      return close(name, name.text().toLowerCase(Locale.ROOT), args.toArray(Term[]::new));
    }
    if (name.isOneOf(TAKE_A_UNIT)
        && Functions.isUnitOfTime(in.peek().text())
        && in.peek(1).is(",")) {
      Token unit = in.take();
      in.take();
      List<Term> args = in.commaSeparated(terms::aliased);
      args.add(0, new Constant(unit.at(), unit.text()));
      return close(name, name.text(), args.toArray(Term[]::new));
    }
    return null;
  }

  private Term cast(Token name) {
    Term value = terms.term();
    if (in.accept(",")) {
      return close(name, "CAST", value, terms.term());
    }
    in.expect("AS");
    return close(name, "CAST", value, terms.operands().type());
  }

  private Call close(Token name, String function, Term... args) {
    in.expect(")");
    return new Call(in.since(name.at()), function, args);
  }

  Window window() {
    in.expect("(");
    boolean named = in.peek().isName() && !in.peek(1).is("BY") && !in.peek().isOneOf(FRAMES);
    String base = named ? in.take().text() : "";
    List<Term> partitionBy =
        in.accept("PARTITION", "BY") ? in.commaSeparated(terms::term) : List.of();
    List<OrderItem> orderBy = orderBy();
    if (in.peek().isOneOf(FRAMES)) {
      in.take();
      if (in.accept("BETWEEN")) {
        frameBound();
        in.expect("AND");
      }
      frameBound();
    }
    in.expect(")");
    return new Window(base, partitionBy, orderBy);
  }

  private void frameBound() {
    if (!in.accept("CURRENT", "ROW")) {
      terms.concatenation();
      if (in.acceptOneOf("PRECEDING", "FOLLOWING").isEmpty()) {
        throw in.unexpected("PRECEDING or FOLLOWING");
      }
    }
  }

  /** An optional ORDER BY, of a window or a query. */
  List<OrderItem> orderBy() {
    return in.accept("ORDER", "BY") ? in.commaSeparated(this::orderItem) : List.of();
  }

  private OrderItem orderItem() {
    Term term = terms.aliased();
    String direction = in.acceptOneOf("ASC", "ASCENDING", "DESC", "DESCENDING");
    if (!in.accept("NULLS", "FIRST")) {
      in.accept("NULLS", "LAST");
    }
    if (in.accept("COLLATE")) {
      // A collated order is not the column's stored order.
      term = new Call(term.at(), "collate", term, terms.operands().operand());
    }
    if (in.at("WITH", "FILL")) {
      throw SqlErrors.notModelled(in.peek().at(), "ORDER BY ... WITH FILL");
    }
    return new OrderItem(term, direction.startsWith("DESC"));
  }
}
