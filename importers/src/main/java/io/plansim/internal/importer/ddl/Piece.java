package io.plansim.internal.importer.ddl;

import io.plansim.internal.input.Position;
import java.util.List;

/**
 * A word, quoted name, string or sign of a statement, or all that stands between two parentheses.
 *
 * @param value the text without its quotes
 * @param inner what stands between the parentheses of a group
 */
record Piece(Kind kind, String value, List<Piece> inner, Position position) {
  /** A number counts as a word. */
  enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    SIGN,
    GROUP
  }

  /** Whether it is one of these keywords, in any case, or signs. */
  boolean is(String... texts) {
    return (kind == Kind.WORD || kind == Kind.SIGN) && isAnyOf(texts);
  }

  private boolean isAnyOf(String... texts) {
    for (String text : texts) {
      if (value.equalsIgnoreCase(text)) {
        return true;
      }
    }
    return false;
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  boolean isGroup() {
    return kind == Kind.GROUP;
  }
}
