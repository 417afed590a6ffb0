package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.Position;
import java.util.Locale;
import java.util.Set;

/**
 * A word, constant or symbol of the script.
 *
 * @param text with quotes and escapes removed
 */
record Token(Kind kind, String text, Position at) {
  enum Kind {
    WORD,
    QUOTED_NAME,
    NUMBER,
    STRING,
    SYMBOL,
    END
  }

  /** Whether this is the symbol, or the keyword in any letter case. */
  boolean is(String keywordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(keywordOrSymbol);
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  boolean isOneOf(Set<String> upperCaseKeywords) {
    return kind == Kind.WORD && upperCaseKeywords.contains(upperCase());
  }

  String upperCase() {
    return text.toUpperCase(Locale.ROOT);
  }
}
