package io.plansim.internal.engine.yql.syntax;

import io.plansim.internal.engine.yql.syntax.Token.Kind;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Cuts a script into tokens. */
final class Lexer {
  private static final Limit TOKENS = new Limit("tokens in one YQL script", 1_000_000);

  // '>' never pairs with itself here, because it also closes types: List<List<Int32>>.
  private static final List<String> PAIRS =
      List.of("==", "!=", "<>", "<=", ">=", "<<", "||", "::", "->", "<|", "|>", "??");
  private static final String SINGLES = "()[]{},;.:+-*/%&|^~<>=?$@";

  private final Source source;
  private final String text;
  private final boolean ansi;
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  private Lexer(Source source) {
    this.source = source;
    this.text = source.text();
    this.ansi = text.stripLeading().startsWith("--!ansi_lexer");
  }

  static List<Token> tokens(Source source) {
    Lexer lexer = new Lexer(source);
    if (lexer.text.stripLeading().startsWith("--!syntax_pg")) {
      throw lexer.error(0, "PostgreSQL syntax (--!syntax_pg) is not modelled");
    }
    lexer.skipBlanks();
    while (lexer.at < lexer.text.length()) {
      lexer.token();
    }
    int end = lexer.tokens.isEmpty() ? 0 : lexer.tokens.get(lexer.tokens.size() - 1).end();
    lexer.tokens.add(new Token(Kind.END, "", "", end, end, ""));
    return lexer.tokens;
  }

  private void token() {
    int start = at;
    char first = text.charAt(at);
    if (isWordStart(first)) {
      skipWord();
      String word = text.substring(start, at);
      add(Kind.WORD, word, word.toUpperCase(Locale.ROOT), start);
    } else if (isDigit(first)) {
      number();
      add(Kind.NUMBER, text.substring(start, at), "", start);
    } else if (first == '`' || (first == '"' && ansi)) {
      add(Kind.QUOTED_NAME, quoted(first), "", start);
    } else if (first == '"' || first == '\'' || text.startsWith("@@", at)) {
      String value = first == '@' ? raw() : quoted(first);
      add(Kind.STRING, value, stringSuffix(), start);
    } else {
      String symbol = symbol();
      add(Kind.SYMBOL, symbol, symbol, start);
    }
  }

  private void add(Kind kind, String value, String key, int start) {
    if (tokens.size() >= TOKENS.most()) {
      TOKENS.check(tokens.size() + 1L, source.at(start));
    }
    int end = at;
    tokens.add(new Token(kind, value, key, start, end, skipBlanks()));
  }

  /** Skips white space and comments, and gives the text of the hints among them. */
  private String skipBlanks() {
    StringBuilder hints = new StringBuilder(0);
    while (at < text.length()) {
      int start = at;
      if (Character.isWhitespace(peek(0)) || Character.isSpaceChar(peek(0))) {
        at++;
      } else if (text.startsWith("--", at) || text.startsWith("/*", at)) {
        int end = peek(0) == '-' ? lineComment() : blockComment();
        if (text.startsWith("+", start + 2)) {
          hints.append(text, start + 3, end).append(' ');
        }
      } else {
        break;
      }
    }
    return hints.isEmpty() ? "" : hints.toString();
  }

  private int lineComment() {
    int end = text.indexOf('\n', at);
    at = end < 0 ? text.length() : end;
    return at;
  }

  private int blockComment() {
    int start = at;
    at += 2;
    for (int depth = 1; depth > 0; ) {
      if (at >= text.length()) {
        throw error(start, "this comment is never closed; end it with */");
      }
      int change = text.startsWith("*/", at) ? -1 : ansi && text.startsWith("/*", at) ? 1 : 0;
      depth += change;
      at += change == 0 ? 1 : 2;
    }
    return at - 2;
  }

  private void number() {
    boolean tupleIndex = !tokens.isEmpty() && tokens.get(tokens.size() - 1).is(".");
    skipDigits();
    if (peek(0) == '.' && !tupleIndex) {
      at++;
      skipDigits();
    }
    if ((peek(0) == 'e' || peek(0) == 'E') && (peek(1) == '+' || peek(1) == '-')) {
      at += 2;
    }
    skipWord();
  }

  private String quoted(char quote) {
    int start = at++;
    StringBuilder value = new StringBuilder();
    while (at < text.length()) {
      char next = text.charAt(at++);
      if (next == quote) {
        if (peek(0) != quote || !(ansi || quote == '`')) {
          return value.toString();
        }
        value.append(text.charAt(at++));
      } else if (next == '\\' && (!ansi || quote == '`') && at < text.length()) {
        escape(value);
      } else {
        value.append(next);
      }
    }
    throw error(start, "this quote is never closed; end it with " + quote);
  }

  private void escape(StringBuilder value) {
    char letter = text.charAt(at++);
    switch (letter) {
      case 'n' -> value.append('\n');
      case 't' -> value.append('\t');
      case 'r' -> value.append('\r');
      case 'x' -> value.appendCodePoint(codePoint(16, 2));
      case 'u' -> value.appendCodePoint(codePoint(16, 4));
      case 'U' -> value.appendCodePoint(codePoint(16, 8));
      case '0', '1', '2', '3' -> {
        at--;
        value.appendCodePoint(codePoint(8, 3));
      }
      default -> value.append(letter);
    }
  }

  private int codePoint(int radix, int mostDigits) {
    int start = at;
    long code = 0;
    while (at - start < mostDigits && Character.digit(peek(0), radix) >= 0) {
      code = code * radix + Character.digit(text.charAt(at++), radix);
    }
    if (at == start || code > Character.MAX_CODE_POINT) {
      throw error(start - 2, "this escape names no character");
    }
    return (int) code;
  }

  private String raw() {
    int start = at;
    StringBuilder value = new StringBuilder();
    while (true) {
      int end = text.indexOf("@@", at + 2);
      if (end < 0) {
        throw error(start, "this string is never closed; end it with @@");
      }
      value.append(text, at + 2, end);
      at = end + 2;
      if (!text.startsWith("@@", at)) {
        return value.toString();
      }
      value.append("@@");
    }
  }

  private String stringSuffix() {
    int start = at;
    skipWord();
    String suffix = text.substring(start, at).toLowerCase(Locale.ROOT);
    if (suffix.matches("[suyj]|p[tvb]?")) {
      return suffix;
    }
    at = start;
    return "";
  }

  private String symbol() {
    for (String pair : PAIRS) {
      if (text.startsWith(pair, at)) {
        at += 2;
        return pair;
      }
    }
    if (SINGLES.indexOf(peek(0)) < 0) {
      int character = text.codePointAt(at);
      String cure = Character.isLetter(character) ? "; put such a name in `backticks`" : "";
      throw error(at, "unexpected character '" + Character.toString(character) + "'" + cure);
    }
    return String.valueOf(text.charAt(at++));
  }

  private void skipDigits() {
    while (isDigit(peek(0))) {
      at++;
    }
  }

  private void skipWord() {
    while (isWordStart(peek(0)) || isDigit(peek(0))) {
      at++;
    }
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
  }

  private static boolean isWordStart(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private InputException error(int offset, String problem) {
    return new InputException(source.at(offset), problem);
  }
}
