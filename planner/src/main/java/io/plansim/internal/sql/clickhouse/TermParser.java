package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.Position;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.clickhouse.Syntax.Aliased;
import io.plansim.internal.sql.clickhouse.Syntax.Call;
import io.plansim.internal.sql.clickhouse.Syntax.Constant;
import io.plansim.internal.sql.clickhouse.Syntax.Lambda;
import io.plansim.internal.sql.clickhouse.Syntax.Query;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Expressions, by ClickHouse's operator precedence, loosest first. */
final class TermParser {
  /** Words that end an expression or a table name. Any other word there is an alias. */
  static final Set<String> RESERVED =
      Set.of(
          "ALL",
          "AND",
          "ANTI",
          "ANY",
          "ARRAY",
          "AS",
          "ASC",
          "ASCENDING",
          "ASOF",
          "BETWEEN",
          "BY",
          "CROSS",
          "DESC",
          "DESCENDING",
          "ELSE",
          "END",
          "EXCEPT",
          "FETCH",
          "FINAL",
          "FORMAT",
          "FROM",
          "FULL",
          "GLOBAL",
          "GROUP",
          "HAVING",
          "ILIKE",
          "IN",
          "INNER",
          "INTERSECT",
          "INTO",
          "IS",
          "JOIN",
          "LEFT",
          "LIKE",
          "LIMIT",
          "LOCAL",
          "NOT",
          "OFFSET",
          "ON",
          "OR",
          "ORDER",
          "OUTER",
          "PASTE",
          "PREWHERE",
          "QUALIFY",
          "RIGHT",
          "SAMPLE",
          "SELECT",
          "SEMI",
          "SETTINGS",
          "THEN",
          "UNION",
          "USING",
          "WHEN",
          "WHERE",
          "WINDOW",
          "WITH");

  private static final Map<String, String> COMPARISONS =
      Map.of(
          "=",
          "equals",
          "==",
          "equals",
          "!=",
          "notEquals",
          "<>",
          "notEquals",
          "<",
          "less",
          "<=",
          "lessOrEquals",
          ">",
          "greater",
          ">=",
          "greaterOrEquals",
          "<=>",
          "isNotDistinctFrom",
          "REGEXP",
          "match");
  private static final Map<String, String> SUMS = Map.of("+", "plus", "-", "minus");
  private static final Map<String, String> PRODUCTS =
      Map.of("*", "multiply", "/", "divide", "%", "modulo", "MOD", "modulo", "DIV", "intDiv");

  private final Tokens in;
  private final OperandParser operands;

  TermParser(Tokens in, Supplier<Query> queries) {
    this.in = in;
    this.operands = new OperandParser(in, this, queries);
  }

  OperandParser operands() {
    return operands;
  }

  /** An item of a select list, whose alias needs no AS. */
  Term item() {
    Term term = term();
    String alias = alias();
    return alias.isEmpty() ? term : new Aliased(in.since(term.at()), term, alias);
  }

  /** An optional alias, with or without AS; empty if there is none. */
  String alias() {
    if (in.accept("AS")) {
      return in.name("an alias");
    }
    return in.peek().isName() && !in.peek().isOneOf(RESERVED) ? in.take().text() : "";
  }

  /** An expression, which may name itself with AS wherever it stands. */
  Term aliased() {
    Term term = term();
    if (!in.accept("AS")) {
      return term;
    }
    String alias = in.name("an alias");
    return new Aliased(in.since(term.at()), term, alias);
  }

  Term term() {
    return in.nested(() -> atLambda() ? lambda() : ternary());
  }

  private boolean atLambda() {
    if (!in.at("(")) {
      return in.peek().isName() && in.peek(1).is("->");
    }
    int ahead = 1;
    while (in.peek(ahead).isName() || in.peek(ahead).is(",")) {
      ahead++;
    }
    return in.peek(ahead).is(")") && in.peek(ahead + 1).is("->");
  }

  private Term lambda() {
    Position start = in.peek().at();
    Supplier<String> parameter = () -> in.name("a parameter");
    List<String> parameters = in.accept("(") ? in.until(")", parameter) : List.of(parameter.get());
    in.expect("->");
    Term body = term();
    return new Lambda(in.since(start), parameters, body);
  }

  private Term ternary() {
    Term condition = chain("OR", "or", () -> chain("AND", "and", this::negation));
    if (!in.accept("?")) {
      return condition;
    }
    Term then = term();
    in.expect(":");
    return call("if", condition, then, term());
  }

  /** One flat call, so that a long chain is not a deep tree. */
  private Term chain(String operator, String function, Supplier<Term> operand) {
    Term first = operand.get();
    if (!in.at(operator)) {
      return first;
    }
    List<Term> terms = new ArrayList<>(List.of(first));
    while (in.accept(operator)) {
      terms.add(operand.get());
    }
    return new Call(in.since(first.at()), function, terms);
  }

  private Term negation() {
    Position start = in.peek().at();
    if (!in.accept("NOT")) {
      return comparison();
    }
    Term negated = in.nested(this::negation);
    return new Call(in.since(start), "not", negated);
  }

  private Term comparison() {
    Term left = concatenation();
    for (Term longer = test(left); longer != null; longer = test(left)) {
      left = longer;
    }
    return left;
  }

  /** A comparison or other test of {@code left}; null if none follows. */
  private @Nullable Term test(Term left) {
    String function = operator(COMPARISONS);
    if (function != null) {
      return quantified(function, left);
    }
    if (in.accept("IS")) {
      return isTest(left);
    }
    boolean global = in.at("GLOBAL", "IN") || in.at("GLOBAL", "NOT", "IN");
    if (global) {
      in.take();
    }
    boolean negated = in.accept("NOT");
    Term test =
        switch (in.acceptOneOf("IN", "LIKE", "ILIKE", "BETWEEN")) {
          case "IN" -> call(global ? "globalIn" : "in", left, concatenation());
          case "LIKE" -> call("like", left, concatenation());
          case "ILIKE" -> call("ilike", left, concatenation());
          case "BETWEEN" -> between(left);
          default -> null;
        };
    if (test == null && negated) {
      throw in.unexpected("IN, LIKE, ILIKE or BETWEEN");
    }
    return test != null && negated ? call("not", test) : test;
  }

  private Term quantified(String function, Term left) {
    boolean subquery = in.peek(1).is("(") && (in.peek(2).is("SELECT") || in.peek(2).is("WITH"));
    Position at = in.peek().at();
    String quantifier = subquery ? in.acceptOneOf("ANY", "ALL") : "";
    return switch (quantifier.isEmpty() ? "" : function + " " + quantifier) {
      case "" -> call(function, left, concatenation());
      case "equals ANY" -> call("in", left, concatenation());
      case "notEquals ALL" -> call("not", call("in", left, concatenation()));
      default ->
          throw SqlErrors.notModelled(
              at, "this comparison with " + quantifier + "; compare with min or max instead");
    };
  }

  private Term isTest(Term left) {
    boolean negated = in.accept("NOT");
    if (in.accept("DISTINCT", "FROM")) {
      Term same = call("isNotDistinctFrom", left, concatenation());
      return negated ? same : call("not", same);
    }
    in.expect("NULL");
    return call(negated ? "isNotNull" : "isNull", left);
  }

  private Term between(Term value) {
    Term low = concatenation();
    in.expect("AND");
    return call("between", value, low, concatenation());
  }

  /** An operand of a comparison. */
  Term concatenation() {
    return chain("||", "concat", () -> binary(SUMS, () -> binary(PRODUCTS, this::signed)));
  }

  private Term binary(Map<String, String> operators, Supplier<Term> operand) {
    Term left = operand.get();
    for (String found = operator(operators); found != null; found = operator(operators)) {
      left = call(found, left, operand.get());
    }
    return left;
  }

  private @Nullable String operator(Map<String, String> operators) {
    String spelling = in.peek().upperCase();
    String function = operators.get(spelling);
    return function != null && in.accept(spelling) ? function : null;
  }

  private Term signed() {
    Position start = in.peek().at();
    String sign = in.acceptOneOf("-", "+");
    if (sign.isEmpty()) {
      return suffixed();
    }
    Term operand = in.nested(this::signed);
    return sign.equals("+") ? operand : new Call(in.since(start), "negate", operand);
  }

  private Term suffixed() {
    Term term = operands.operand();
    while (true) {
      Position at = in.peek().at();
      if (in.accept("[")) {
        Term index = term();
        in.expect("]");
        term = call("arrayElement", term, index);
      } else if (in.accept("::")) {
        term = call("CAST", term, operands.type());
      } else if (in.accept(".")) {
        if (!in.peek().isName() && in.peek().kind() != Token.Kind.NUMBER) {
          throw in.unexpected("the name or number of a tuple's element");
        }
        term = call("tupleElement", term, new Constant(at, in.take().text()));
      } else {
        return term;
      }
    }
  }

  private Call call(String function, Term... args) {
    return new Call(in.since(args[0].at()), function, args);
  }
}
