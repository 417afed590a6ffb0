package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.sql.clickhouse.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script into tokens, dropping blanks and comments. */
final class Lexer {
  private static final Limit TOKENS = new Limit("tokens in one ClickHouse script", 1_000_000);
  private static final List<String> LONG_SYMBOLS =
      List.of("<=>", "<=", ">=", "<>", "!=", "==", "||", "->", "::");
  private static final String SHORT_SYMBOLS = "()[]{},;.+-*/%=<>?:";
  private static final Pattern NUMBER =
      Pattern.compile(
          "0[xX]\\p{XDigit}++|0[bB][01]++|(\\d[\\d_]*+(\\.\\d*+)?|\\.\\d++)([eE][+-]?\\d++)?");

  private final Source source;
  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int next;

  private Lexer(Source source) {
    this.source = source;
    this.text = source.text();
  }

  static List<Token> tokens(Source source) {
    Lexer lexer = new Lexer(source);
    while (lexer.skipBlanksAndComments()) {
      Token token = lexer.token();
      lexer.tokens.add(token);
      TOKENS.check(lexer.tokens.size(), token.at());
    }
    lexer.tokens.add(new Token(Kind.END, "", source.at(source.text().stripTrailing().length())));
    return lexer.tokens;
  }

  /** Returns whether any text is left. */
  private boolean skipBlanksAndComments() {
    while (next < text.length()) {
      char first = text.charAt(next);
      if (Character.isWhitespace(first) || Character.isSpaceChar(first)) {
        next++;
      } else if (first == '#' || text.startsWith("--", next) || text.startsWith("//", next)) {
        int lineEnd = text.indexOf('\n', next);
        next = lineEnd < 0 ? text.length() : lineEnd;
      } else if (text.startsWith("/*", next)) {
        skipNestedComment();
      } else {
        return true;
      }
    }
    return false;
  }

  private void skipNestedComment() {
    int start = next;
    int depth = 0;
    do {
      if (next >= text.length()) {
        throw new InputException(source.at(start), "this comment is never closed; end it with */");
      }
      int step = text.startsWith("/*", next) ? 1 : text.startsWith("*/", next) ? -1 : 0;
      depth += step;
      next += step == 0 ? 1 : 2;
    } while (depth > 0);
  }

  private Token token() {
    char first = text.charAt(next);
    if (first == '\'' || first == '"' || first == '`') {
      return quoted(first);
    }
    if (isDigit(next) || (first == '.' && isDigit(next + 1) && !followsValue())) {
      return number();
    }
    if (isWordPart(next)) {
      return take(Kind.WORD, endOfWord(next));
    }
    for (String symbol : LONG_SYMBOLS) {
      if (text.startsWith(symbol, next)) {
        return take(Kind.SYMBOL, next + symbol.length());
      }
    }
    if (SHORT_SYMBOLS.indexOf(first) < 0) {
      throw new InputException(
          source.at(next), "unexpected character " + Character.toString(text.codePointAt(next)));
    }
    return take(Kind.SYMBOL, next + 1);
  }

  private Token number() {
    // In t.1.2 the digits are tuple positions, not a fraction.
    if (!tokens.isEmpty() && tokens.get(tokens.size() - 1).is(".")) {
      return take(Kind.NUMBER, endOfWord(next));
    }
    Matcher number = NUMBER.matcher(text).region(next, text.length());
    int end = number.lookingAt() ? number.end() : next + 1;
    return isWordPart(end) ? take(Kind.WORD, endOfWord(end)) : take(Kind.NUMBER, end);
  }

  private boolean followsValue() {
    return next > 0 && (isWordPart(next - 1) || ")]\"`".indexOf(text.charAt(next - 1)) >= 0);
  }

  private Token quoted(char quote) {
    int start = next++;
    StringBuilder value = new StringBuilder();
    while (next < text.length()) {
      char current = text.charAt(next++);
      boolean more = next < text.length();
      if (current == '\\' && more) {
        value.append(unescaped(text.charAt(next++)));
      } else if (current != quote) {
        value.append(current);
      } else if (more && text.charAt(next) == quote) {
        value.append(text.charAt(next++));
      } else if (quote != '\'' && value.isEmpty()) {
        throw new InputException(source.at(start), "a name cannot be empty; strings take 'quotes'");
      } else {
        Kind kind = quote == '\'' ? Kind.STRING : Kind.QUOTED_NAME;
        return new Token(kind, value.toString(), source.span(start, next));
      }
    }
    throw new InputException(source.at(start), "this quote is never closed; end it with " + quote);
  }

  /** An unknown escape keeps its backslash, which patterns rely on. */
  private static String unescaped(char escaped) {
    return switch (escaped) {
      case 'n' -> "\n";
      case 't' -> "\t";
      case 'r' -> "\r";
      case '0' -> "\0";
      case '\\', '\'', '"', '`', '/' -> String.valueOf(escaped);
      default -> "\\" + escaped;
    };
  }

  private Token take(Kind kind, int end) {
    Position at = source.span(next, end);
    next = end;
    return new Token(kind, at.text(), at);
  }

  private int endOfWord(int from) {
    int end = from;
    while (isWordPart(end)) {
      end++;
    }
    return end;
  }

  private boolean isDigit(int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private boolean isWordPart(int at) {
    return at < text.length()
        && (Character.isLetterOrDigit(text.charAt(at)) || "_$".indexOf(text.charAt(at)) >= 0);
  }
}
