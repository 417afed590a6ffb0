package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.clickhouse.Syntax.Call;
import io.plansim.internal.sql.clickhouse.Syntax.Constant;
import io.plansim.internal.sql.clickhouse.Syntax.Name;
import io.plansim.internal.sql.clickhouse.Syntax.Query;
import io.plansim.internal.sql.clickhouse.Syntax.Star;
import io.plansim.internal.sql.clickhouse.Syntax.Subquery;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import io.plansim.internal.sql.clickhouse.Token.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What operators apply to: constants, names, brackets, CASE and calls. */
final class OperandParser {
  private static final Set<String> NEVER_A_NAME =
      Set.of("SELECT", "FROM", "WHERE", "AS", "JOIN", "UNION", "HAVING", "THEN", "WHEN", "ON");
  private static final Set<String> AFTER_A_QUERY = Set.of("UNION", "INTERSECT", "EXCEPT");
  private static final Limit DIGITS = new Limit("digits in a number", 400);

  private final Tokens in;
  private final TermParser terms;
  private final Supplier<Query> queries;
  private final CallParser calls;

  OperandParser(Tokens in, TermParser terms, Supplier<Query> queries) {
    this.in = in;
    this.terms = terms;
    this.queries = queries;
    this.calls = new CallParser(in, terms);
  }

  CallParser calls() {
    return calls;
  }

  Term operand() {
    Token first = in.peek();
    return switch (first.kind()) {
      case NUMBER -> new Constant(first.at(), number(in.take()));
      case STRING -> new Constant(first.at(), in.take().text());
      case QUOTED_NAME -> name();
      case WORD -> worded(first);
      case SYMBOL -> bracketed(first.at());
      case END -> throw in.unexpected("an expression");
    };
  }

  private static BigDecimal number(Token token) {
    String digits = token.upperCase().replace("_", "");
    DIGITS.check(digits.length(), token.at());
    int radix = digits.startsWith("0X") ? 16 : digits.startsWith("0B") ? 2 : 10;
    try {
      BigDecimal value =
          radix == 10
              ? new BigDecimal(digits)
              : new BigDecimal(new BigInteger(digits.substring(2), radix));
      DIGITS.check(Math.abs((long) value.scale()), token.at());
      return value;
    } catch (NumberFormatException e) {
      throw new InputException(token.at(), "this is not a number", e);
    }
  }

  private Term bracketed(Position start) {
    if (in.accept("*")) {
      return star(start, "", null);
    }
    if (in.accept("[")) {
      List<Term> elements = in.until("]", terms::aliased);
      return new Call(in.since(start), "array", elements);
    }
    if (in.accept("{")) {
      String name = in.name("the name of a query parameter");
      in.expect(":");
      type();
      in.expect("}");
      return new Call(in.since(start), Functions.PARAMETER, new Constant(start, name));
    }
    if (!in.at("(")) {
      throw in.unexpected("an expression");
    }
    // In ((SELECT 1) + 2) the outer bracket holds an expression.
    if (in.atQuery() && (!in.peek(1).is("(") || in.afterBrackets(1).isOneOf(AFTER_A_QUERY))) {
      return subquery();
    }
    in.take();
    List<Term> elements = in.until(")", terms::aliased);
    return elements.size() == 1 ? elements.get(0) : new Call(in.since(start), "tuple", elements);
  }

  Subquery subquery() {
    Position start = in.peek().at();
    in.expect("(");
    Query query = queries.get();
    in.expect(")");
    return new Subquery(in.since(start), query);
  }

  /** A query as a function's argument, with no brackets of its own. */
  Subquery bareSubquery() {
    Query query = queries.get();
    return new Subquery(query.at(), query);
  }

  private Term worded(Token word) {
    Position start = word.at();
    Token second = in.peek(1);
    if (word.isOneOf(NEVER_A_NAME)) {
      throw in.unexpected("an expression");
    }
    if (in.accept("CASE")) {
      return caseOf(start);
    }
    if (word.is("NULL") || word.is("TRUE") || word.is("FALSE")) {
      return new Constant(start, in.take().is("NULL") ? null : word.is("TRUE"));
    }
    if (second.kind() == Kind.STRING && (word.is("DATE") || word.is("TIMESTAMP"))) {
      String function = in.take().is("DATE") ? "toDate" : "toDateTime";
      return new Call(start.through(second.at()), function, operand());
    }
    boolean valueFollows = second.isName() ? !second.isOneOf(TermParser.RESERVED) : isValue(second);
    if (valueFollows && in.accept("INTERVAL")) {
      return interval(start);
    }
    if (!second.is("(")) {
      return name();
    }
    if (in.accept("EXISTS")) {
      Subquery subquery = subquery();
      return new Call(in.since(start), "exists", subquery);
    }
    if (in.peek(2).kind() == Kind.STRING && in.accept("COLUMNS", "(")) {
      Token regexp = in.take();
      in.expect(")");
      return star(start, "", Patterns.regexp(regexp.text(), regexp.at()));
    }
    return calls.call();
  }

  private static boolean isValue(Token token) {
    return token.kind() == Kind.NUMBER
        || token.kind() == Kind.STRING
        || token.is("(")
        || token.is("-");
  }

  Term name() {
    Position start = in.peek().at();
    List<String> parts = new ArrayList<>(List.of(in.name("a name")));
    while (in.at(".") && in.peek(1).isName()) {
      in.take();
      parts.add(in.take().text());
    }
    return in.accept(".", "*")
        ? star(start, parts.get(parts.size() - 1), null)
        : new Name(in.since(start), parts);
  }

  private Term star(Position start, String table, @Nullable Pattern matching) {
    Set<String> except = new HashSet<>();
    Map<String, Term> replace = new HashMap<>();
    while (true) {
      if (in.at("APPLY")) {
        throw SqlErrors.notModelled(in.peek().at(), "APPLY; list the columns");
      }
      if (in.accept("REPLACE")) {
        for (Term item : oneOrBracketed(terms::aliased)) {
          if (!(item instanceof Syntax.Aliased aliased)) {
            throw new InputException(item.at(), "REPLACE takes: expression AS column");
          }
          replace.put(aliased.alias(), aliased.term());
        }
      } else if (!in.peek(1).is("SELECT") && !in.peek(2).is("SELECT") && in.accept("EXCEPT")) {
        except.addAll(oneOrBracketed(() -> in.name("a column")));
      } else {
        return new Star(in.since(start), table, matching, except, replace);
      }
    }
  }

  private <T> List<T> oneOrBracketed(Supplier<T> item) {
    return in.accept("(") ? in.until(")", item) : List.of(item.get());
  }

  private Term caseOf(Position start) {
    Term subject = in.at("WHEN") ? null : terms.term();
    List<Term> args = new ArrayList<>();
    do {
      in.expect("WHEN");
      Term when = terms.term();
      args.add(subject == null ? when : new Call(when.at(), "equals", subject, when));
      in.expect("THEN");
      args.add(terms.term());
    } while (in.at("WHEN"));
    args.add(in.accept("ELSE") ? terms.term() : new Constant(start, null));
    in.expect("END");
    return new Call(in.since(start), "multiIf", args);
  }

  /** {@code INTERVAL 3 DAY}, {@code INTERVAL '3' DAY} or {@code INTERVAL '3 days'}. */
  private Term interval(Position start) {
    String[] words = in.peek().text().strip().split("\\s+", 2);
    boolean unitInside = in.peek().kind() == Kind.STRING && words.length == 2;
    Term amount = unitInside ? new Constant(in.take().at(), words[0]) : terms.concatenation();
    String unit = unitInside ? words[1] : in.name("a unit of time");
    Position at = in.since(start);
    return new Call(at, "toInterval" + Functions.unitOfTime(unit, at), amount);
  }

  /** A type such as {@code Nullable(Decimal(10, 2))}, as the string that CAST takes. */
  Constant type() {
    Position start = in.peek().at();
    in.name("a type");
    in.acceptOneOf("PRECISION", "VARYING");
    int open = 0;
    while (open > 0 || in.at("(")) {
      if (in.peek().kind() == Kind.END) {
        throw in.unexpected(")");
      }
      Token token = in.take();
      open += token.is("(") ? 1 : token.is(")") ? -1 : 0;
    }
    return new Constant(in.since(start), in.since(start).text());
  }
}
