package io.plansim.internal.sql;

import java.util.Locale;
import java.util.Set;

/**
 * A word, constant or sign of a script.
 *
 * @param value the text, without the quotes of a string or quoted name
 * @param start its offset in the script
 * @param end the offset just past it
 */
public record Token(Kind kind, String value, int start, int end) {

  /** A {@code SIGN} is one character; a number has no sign. */
  public enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SIGN,
    /** Stands past a statement's last token. */
    END
  }

  /** Whether it is this keyword, in any case, or this sign. */
  public boolean is(String text) {
    return (kind == Kind.WORD || kind == Kind.SIGN) && value.equalsIgnoreCase(text);
  }

  /** Whether it is one of these keywords or signs, which are given in upper case. */
  public boolean isIn(Set<String> texts) {
    return (kind == Kind.WORD || kind == Kind.SIGN)
        && texts.contains(value.toUpperCase(Locale.ROOT));
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }
}
