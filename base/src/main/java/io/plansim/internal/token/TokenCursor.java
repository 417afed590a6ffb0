package io.plansim.internal.token;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.words.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A parser's place among some tokens. Keywords are given in upper case. */
public class TokenCursor {
  private static final int LONGEST_QUOTE = 40;

  private final List<Token> tokens;
  private final Token end;
  private final Limit nesting;
  private int index;
  private int depth;

  /** There is at least one token. {@code nesting} bounds how deeply the parser recurses. */
  public TokenCursor(List<Token> tokens, Limit nesting) {
    this.tokens = tokens;
    this.end = Token.after(tokens.get(tokens.size() - 1).at());
    this.nesting = nesting;
  }

  public final Token peek() {
    return peek(0);
  }

  public final Token peek(int ahead) {
    return index + ahead < tokens.size() ? tokens.get(Math.max(0, index + ahead)) : end;
  }

  public final Token next() {
    Token token = peek();
    index++;
    return token;
  }

  public final boolean atEnd() {
    return peek().kind() == Token.Kind.END;
  }

  /** Whether these words or symbols come next. */
  public final boolean at(String... expected) {
    for (int i = 0; i < expected.length; i++) {
      if (!peek(i).is(expected[i])) {
        return false;
      }
    }
    return true;
  }

  public final boolean accept(String... expected) {
    boolean found = at(expected);
    index += found ? expected.length : 0;
    return found;
  }

  /** Takes the next token if it is one of these, and says which; else "". */
  public final String acceptOneOf(String... choices) {
    for (String choice : choices) {
      if (peek().is(choice)) {
        index++;
        return choice;
      }
    }
    return "";
  }

  public final void expect(String... expected) {
    for (String one : expected) {
      if (!accept(one)) {
        throw expected(Character.isLetter(one.charAt(0)) ? one : "'" + one + "'");
      }
    }
  }

  public String name(String what) {
    if (!peek().isName()) {
      throw expected(what);
    }
    return next().text();
  }

  /** One or more items with commas between them. */
  public final <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (accept(","));
    return items;
  }

  /** Any number of items, perhaps with a last comma, and then the closing symbol. */
  public final <T> List<T> listUntil(String close, Supplier<T> item) {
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

  public final void descend() {
    nesting.check(++depth, here());
  }

  public final void ascend() {
    depth--;
  }

  /** Runs a parser that may recurse. */
  public final <T> T nested(Supplier<T> parser) {
    descend();
    T parsed = parser.get();
    ascend();
    return parsed;
  }

  public final Position here() {
    return peek().at();
  }

  /** From an earlier place through the last token taken. */
  public final Position since(Position start) {
    return start.source().span(start.start(), peek(-1).at().end());
  }

  public final InputException expected(String what) {
    String found = here().text();
    String shown = Phrases.shortened(found, LONGEST_QUOTE);
    return new InputException(
        here(),
        "syntax error: expected "
            + what
            + (atEnd() ? ", but the script ends" : ", found " + shown));
  }
}
