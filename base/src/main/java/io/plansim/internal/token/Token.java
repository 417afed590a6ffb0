package io.plansim.internal.token;

import io.plansim.internal.input.Position;
import java.util.Set;

/**
 * One word, literal or symbol.
 *
 * @param text a name or string without its quotes and escapes; anything else as written
 * @param key what a parser matches: a word in upper case, a symbol, or a string's suffix
 * @param hints the text of the hint comments that follow it
 */
public record Token(Kind kind, String text, String key, Position at, String hints) {
  /** A number has no sign. */
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL,
    /** Stands past the last token. */
    END
  }

  /** The token that stands past the last one, which ends at a place. */
  public static Token after(Position last) {
    return new Token(Kind.END, "", "", last.source().at(last.end()), "");
  }

  /** Whether it is this symbol, or this keyword, which is given in upper case. */
  public boolean is(String wordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && key.equals(wordOrSymbol);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  public boolean isWordIn(Set<String> upperCaseWords) {
    return kind == Kind.WORD && upperCaseWords.contains(key);
  }
}
