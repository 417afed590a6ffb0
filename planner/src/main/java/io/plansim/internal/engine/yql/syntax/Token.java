package io.plansim.internal.engine.yql.syntax;

import java.util.Set;

/**
 * One word, literal or symbol.
 *
 * @param text a name or string without its quotes and escapes; anything else as written
 * @param key what the parser matches: a word in upper case, a symbol, or a string's suffix
 * @param hints the text of the hint comments that follow it
 */
record Token(Kind kind, String text, String key, int start, int end, String hints) {
  enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    NUMBER,
    SYMBOL,
    END
  }

  boolean is(String wordOrSymbol) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && key.equals(wordOrSymbol);
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  boolean isWordIn(Set<String> words) {
    return kind == Kind.WORD && words.contains(key);
  }
}
