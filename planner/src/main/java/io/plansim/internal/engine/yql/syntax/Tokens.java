package io.plansim.internal.engine.yql.syntax;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The parsers' place in a script. Words are matched in upper case. */
final class Tokens {
  private static final Limit NESTING = new Limit("levels of nesting in a YQL script", 200);
  private static final Pattern HINT = Pattern.compile("(\\w++)\\s*+(\\([^()]*+\\))?");
  private static final int LONGEST_QUOTE = 40;

  private final Source source;
  private final List<Token> tokens;
  private int index;
  private int depth;

  Tokens(Source source) {
    this.source = source;
    this.tokens = Lexer.tokens(source);
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.max(0, Math.min(index + ahead, tokens.size() - 1)));
  }

  Token next() {
    Token token = peek();
    index++;
    return token;
  }

  boolean atEnd() {
    return peek().kind() == Token.Kind.END;
  }

  /** Whether these words or symbols come next. */
  boolean at(String... expected) {
    for (int i = 0; i < expected.length; i++) {
      if (!peek(i).is(expected[i])) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String... expected) {
    boolean found = at(expected);
    if (found) {
      index += expected.length;
    }
    return found;
  }

  void expect(String... expected) {
    for (String one : expected) {
      if (!accept(one)) {
        throw expected(Character.isLetter(one.charAt(0)) ? one : "'" + one + "'");
      }
    }
  }

  String name(String what) {
    if (!peek().isName()) {
      throw expected(what);
    }
    return next().text();
  }

  /** A {@code $name}, with its dollar. */
  String variable() {
    expect("$");
    return "$" + name("a name after $");
  }

  /** One or more items with commas between them. */
  <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  /** Any number of items, perhaps with a last comma, and then the closing symbol. */
  <T> List<T> listUntil(String close, Supplier<T> item) {
    List<T> items = new ArrayList<>();
    while (!at(close)) {
      items.add(item.get());
      if (!accept(",")) {
        break;
      }
    }
    expect(close);
    return items;
  }

  /** The names, in lower case, of the hints that follow the last token taken. */
  List<String> hints() {
    return HINT.matcher(peek(-1).hints())
        .results()
        .map(hint -> hint.group(1).toLowerCase(Locale.ROOT))
        .toList();
  }

  void descend() {
    NESTING.check(++depth, here());
  }

  void ascend() {
    depth--;
  }

  Position here() {
    return source.span(peek().start(), peek().end());
  }

  /** From an earlier place through the last token taken. */
  Position since(Position start) {
    return source.span(start.start(), peek(-1).end());
  }

  InputException expected(String what) {
    String found = here().text();
    if (found.length() > LONGEST_QUOTE) {
      found = found.substring(0, LONGEST_QUOTE) + "...";
    }
    return new InputException(
        here(),
        "syntax error: expected "
            + what
            + (atEnd() ? ", but the script ends" : ", found " + found));
  }

  InputException notModelled(String construct) {
    return new InputException(here(), construct + " is not modelled");
  }
}
