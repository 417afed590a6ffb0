package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.sql.clickhouse.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The parsers' place in a script. */
final class Tokens {
  static final Limit DEPTH = new Limit("levels of nesting in a ClickHouse query", 100);

  private final List<Token> tokens;
  private int next;
  private int depth;

  Tokens(Source source) {
    this.tokens = Lexer.tokens(source);
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(next + ahead, tokens.size() - 1));
  }

  Token take() {
    Token token = peek();
    if (token.kind() != Kind.END) {
      next++;
    }
    return token;
  }

  /** Whether these keywords or symbols come next, in this order. */
  boolean at(String... sequence) {
    for (int i = 0; i < sequence.length; i++) {
      if (!peek(i).is(sequence[i])) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String... sequence) {
    boolean found = at(sequence);
    next += found ? sequence.length : 0;
    return found;
  }

  /** Takes the next word if it is one of these, and returns it in upper case; else "". */
  String acceptOneOf(String... keywords) {
    for (String keyword : keywords) {
      if (accept(keyword)) {
        return keyword;
      }
    }
    return "";
  }

  void expect(String... sequence) {
    for (String expected : sequence) {
      if (!accept(expected)) {
        throw unexpected(expected);
      }
    }
  }

  String name(String what) {
    if (!peek().isName()) {
      throw unexpected(what);
    }
    return take().text();
  }

  /** Whether a query starts here, behind any number of opening brackets. */
  boolean atQuery() {
    int ahead = 0;
    while (peek(ahead).is("(") && ahead <= DEPTH.most()) {
      ahead++;
    }
    return peek(ahead).is("SELECT") || peek(ahead).is("WITH");
  }

  /** The token behind the bracket that closes the one {@code ahead} of here. */
  Token afterBrackets(int ahead) {
    int open = 0;
    int at = ahead;
    do {
      Token token = peek(at++);
      open += token.is("(") ? 1 : token.is(")") ? -1 : token.kind() == Kind.END ? -open : 0;
    } while (open > 0);
    return peek(at);
  }

  <T> List<T> commaSeparated(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  /** Items up to and including a closing bracket; there may be none, or a comma after the last. */
  <T> List<T> until(String close, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!accept(close)) {
      items.add(item.get());
      if (!accept(",") && !at(close)) {
        throw unexpected(", or " + close);
      }
    }
    return items;
  }

  /** Runs a parser that may recurse, within {@link #DEPTH}. */
  <T> T nested(Supplier<T> parser) {
    DEPTH.check(++depth, peek().at());
    T parsed = parser.get();
    depth--;
    return parsed;
  }

  /** From {@code start} through the last token taken. */
  Position since(Position start) {
    return start.through(tokens.get(Math.max(next - 1, 0)).at());
  }

  InputException unexpected(String expected) {
    String found = peek().kind() == Kind.END ? "the end of the script" : peek().at().text();
    String shown = found.length() > 40 ? found.substring(0, 40) + "..." : found;
    return new InputException(peek().at(), "expected " + expected + ", but found " + shown);
  }
}
