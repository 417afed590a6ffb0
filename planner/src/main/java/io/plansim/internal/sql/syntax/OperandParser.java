package io.plansim.internal.sql.syntax;

import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.analysis.ConstantValues;
import io.plansim.internal.sql.Dialect.Feature;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Constant;
import io.plansim.internal.sql.syntax.Syntax.Name;
import io.plansim.internal.sql.syntax.Syntax.Query;
import io.plansim.internal.sql.syntax.Syntax.Term;
import io.plansim.internal.token.Token;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** What operators apply to: constants, names, brackets, CASE and calls. */
final class OperandParser {
  private static final Set<String> NEVER_A_NAME =
      SqlCursor.words("SELECT FROM WHERE AS JOIN UNION HAVING THEN WHEN ON");
  private static final Set<String> TYPES_OF_LITERALS =
      SqlCursor.words(
          "DATE TIME TIMETZ TIMESTAMP TIMESTAMPTZ TIMESTAMP_S TIMESTAMP_MS TIMESTAMP_NS DATETIME UUID DECIMAL JSON BLOB");
  private static final Limit DIGITS = new Limit("digits in a number", 400);

  private final SqlCursor in;
  private final TermParser terms;
  private final Supplier<Query> queries;

  OperandParser(SqlCursor in, TermParser terms, Supplier<Query> queries) {
    this.in = in;
    this.terms = terms;
    this.queries = queries;
  }

  Term operand() {
    Token first = in.peek();
    return switch (first.kind()) {
      case NUMBER -> new Constant(first.at(), number(in.next()));
      case STRING -> text();
      case QUOTED_NAME -> in.peek(1).is("(") ? terms.calls.call() : name();
      case WORD -> worded(first);
      case SYMBOL -> bracketed(first.at());
      case END -> throw in.expected("an expression");
    };
  }

  private BigDecimal number(Token token) {
    String digits = token.text().toUpperCase(Locale.ROOT).replace("_", "");
    DIGITS.check(digits.length(), token.at());
    int radix = digits.startsWith("0X") ? 16 : digits.startsWith("0B") ? 2 : 10;
    try {
      if (radix != 10) {
        return new BigDecimal(new BigInteger(digits.substring(2), radix));
      }
      BigDecimal value = new BigDecimal(digits);
      DIGITS.check(Math.abs((long) value.scale()), token.at());
      // Elsewhere than in ClickHouse's counts, a number with an exponent is never an integer.
      boolean fractional = digits.contains("E") && !in.has(Feature.CLICKHOUSE_SYNTAX);
      return value.setScale(Math.max(value.scale(), fractional ? 1 : 0), RoundingMode.UNNECESSARY);
    } catch (NumberFormatException e) {
      throw new InputException(token.at(), "this is not a number", e);
    }
  }

  /** Strings that follow one another are one. */
  private Constant text() {
    Position start = in.here();
    StringBuilder text = new StringBuilder();
    while (in.peek().kind() == Token.Kind.STRING) {
      text.append(in.next().text());
    }
    return new Constant(in.since(start), text.toString());
  }

  private Term bracketed(Position start) {
    if (in.atSubquery()) {
      return subquery();
    }
    return switch (in.acceptOneOf("(", "*", "[", "?", "{", "$", "#")) {
      case "(" -> {
        List<Term> elements = in.listUntil(")", terms::aliased);
        yield elements.size() == 1
            ? elements.get(0)
            : new Call(in.since(start), Syntax.TUPLE, elements);
      }
      case "*" ->
          in.accept(Feature.DUCKDB_SYNTAX, "COLUMNS", "(")
              ? stars().columns(start, false)
              : stars().star(start, "");
      case "[" -> terms.containers.list(start);
      case "?" -> new Syntax.Placeholder(start, in.nextPlaceholder());
      case "$" -> new Call(start, Syntax.PARAMETER, new Constant(start, in.next().text()));
      case "#" -> new Call(start, Syntax.COLUMN_NUMBER, operand());
      case "{" ->
          in.has(Feature.POSTGRES_SYNTAX)
              ? terms.containers.entries(start, false)
              : parameter(start);
      default -> throw in.expected("an expression");
    };
  }

  private StarParser stars() {
    return new StarParser(in, terms);
  }

  private Term parameter(Position start) {
    String name = in.name("the name of a query parameter");
    in.expect(":");
    String type = type();
    in.expect("}");
    return new Call(
        in.since(start), Syntax.PARAMETER, new Constant(start, name), new Constant(start, type));
  }

  Syntax.Subquery subquery() {
    Position start = in.here();
    in.expect("(");
    Query query = queries.get();
    in.expect(")");
    return new Syntax.Subquery(in.since(start), query);
  }

  /** A query as a function's argument, with no brackets of its own. */
  Syntax.Subquery bareSubquery() {
    Query query = queries.get();
    return new Syntax.Subquery(query.at(), query);
  }

  private Term worded(Token word) {
    Position start = word.at();
    Token second = in.peek(1);
    if (word.isWordIn(NEVER_A_NAME) && !second.is(".")) {
      throw in.expected("an expression");
    }
    if (in.accept("CASE")) {
      return caseOf(start);
    }
    if (!in.acceptOneOf("NULL", "TRUE", "FALSE").isEmpty()) {
      return new Constant(start, word.is("NULL") ? null : word.is("TRUE"));
    }
    if (word.isWordIn(TYPES_OF_LITERALS) && (second.kind() == Token.Kind.STRING || atZone(1))) {
      return typedLiteral();
    }
    if (word.is("INTERVAL") && startsAValue(second)) {
      return new IntervalParser(in, terms).interval();
    }
    if (!in.has(Feature.CLICKHOUSE_SYNTAX) && (in.accept("ARRAY", "[") || in.accept("MAP", "["))) {
      return terms.containers.list(start);
    }
    if (in.accept(Feature.POSTGRES_SYNTAX, "MAP", "{")) {
      return terms.containers.entries(start, true);
    }
    if (!second.is("(")) {
      return name();
    }
    if (in.accept("EXISTS")) {
      Term subquery = subquery();
      return new Call(in.since(start), Syntax.EXISTS, subquery);
    }
    if (in.accept(Feature.CLICKHOUSE_SYNTAX, "COLUMNS", "(")
        || in.accept(Feature.DUCKDB_SYNTAX, "COLUMNS", "(")) {
      return stars().columns(start, in.has(Feature.DUCKDB_SYNTAX));
    }
    return terms.calls.call();
  }

  private boolean startsAValue(Token token) {
    return switch (token.kind()) {
      case WORD, QUOTED_NAME -> !in.isReserved(token);
      case NUMBER, STRING -> true;
      case SYMBOL, END -> token.is("(") || token.is("-");
    };
  }

  private Term typedLiteral() {
    Position start = in.here();
    String type = type();
    if (in.peek().kind() != Token.Kind.STRING) {
      throw in.expected("a string");
    }
    Constant text = text();
    boolean checked = type.equalsIgnoreCase("DATE") && !in.has(Feature.CLICKHOUSE_SYNTAX);
    if (checked && ConstantValues.moment(String.valueOf(text.value())) == null) {
      throw new InputException(
          start, "'" + text.value() + "' is not a date; write it as YYYY-MM-DD");
    }
    return Call.cast(in.since(start), text, type);
  }

  private Term name() {
    // The schema of a built-in function changes nothing.
    if (in.peek(3).is("(")
        && (in.accept(Feature.POSTGRES_SYNTAX, "MAIN", ".")
            || in.accept(Feature.POSTGRES_SYNTAX, "PG_CATALOG", "."))) {
      return terms.calls.call();
    }
    Name name = in.dottedName("a name", in.has(Feature.DUCKDB_SYNTAX));
    return in.accept(".", "*") ? stars().star(name.at(), name.last()) : name;
  }

  /** A cast that ends with the last token taken. */
  Term cast(Position start, Term value, String type) {
    boolean spellsInterval = type.equalsIgnoreCase("INTERVAL") && value instanceof Constant;
    Term interval =
        spellsInterval
            ? IntervalParser.spelled(in.since(start), String.valueOf(((Constant) value).value()))
            : null;
    return interval == null ? Call.cast(in.since(start), value, type) : interval;
  }

  private Term caseOf(Position start) {
    Term subject = in.at("WHEN") ? null : terms.term();
    List<Term> args = new ArrayList<>();
    do {
      in.expect("WHEN");
      List<Term> values = subject == null ? List.of(terms.term()) : in.list(terms::term);
      Term when = values.get(0);
      Term test = values.size() > 1 ? new Call(when.at(), Syntax.TUPLE, values) : when;
      args.add(
          subject == null
              ? when
              : new Call(when.at(), values.size() > 1 ? Op.IN : Op.EQ, subject, test));
      in.expect("THEN");
      args.add(terms.term());
    } while (in.at("WHEN"));
    args.add(in.accept("ELSE") ? terms.term() : new Constant(start, null));
    in.expect("END");
    return new Call(in.since(start), Op.CASE, args);
  }

  /** A type such as {@code Nullable(Decimal(10, 2))}, as it is written but for any time zone. */
  String type() {
    Position start = in.here();
    in.dottedName("a type");
    in.acceptOneOf("PRECISION", "VARYING", "UNSIGNED");
    while (start.text().equalsIgnoreCase("INTERVAL")
        && (IntervalParser.isUnit(in.peek()) || in.at("TO"))) {
      in.next();
    }
    in.skipBrackets();
    while (in.at("[")
        && (in.peek(1).is("]") || (in.peek(2).is("]") && in.has(Feature.DUCKDB_SYNTAX)))) {
      in.next();
      if (!in.accept("]")) {
        in.next();
        in.next();
      }
    }
    while (!in.has(Feature.CLICKHOUSE_SYNTAX) && in.accept("ARRAY")) {
      in.skipBrackets();
    }
    String type = in.since(start).text();
    if (atZone(0)) {
      in.next();
      in.accept("LOCAL");
      in.expect("TIME", "ZONE");
    }
    return type;
  }

  private boolean atZone(int ahead) {
    return (in.peek(ahead).is("WITH") || in.peek(ahead).is("WITHOUT"))
        && (in.peek(ahead + 1).is("TIME") || in.peek(ahead + 1).is("LOCAL"));
  }
}
