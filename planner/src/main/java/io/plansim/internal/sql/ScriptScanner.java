package io.plansim.internal.sql;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.List;

/** Cuts a script into statements and tokens. */
final class ScriptScanner {
  private static final Limit TOKENS = new Limit("words and signs in one SQL script", 1_000_000);
  private static final Limit PARENTHESES = new Limit("levels of parentheses in SQL", 128);

  private final Source source;
  private final String text;
  private final List<Statement> statements = new ArrayList<>();
  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private int depth;
  private int tokenCount;

  ScriptScanner(Source source) {
    this.source = source;
    this.text = source.text();
  }

  List<Statement> statements() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (isBlank(c)) {
        at++;
      } else if (text.startsWith("--", at)) {
        at = endOfLine();
      } else if (text.startsWith("/*", at)) {
        at = closing("*/", at + 2, "comment") + 2;
      } else if (c == ';') {
        at++;
        endStatement();
      } else if (c == '\\' && tokens.isEmpty()) {
        shellCommand();
      } else {
        token(c);
      }
    }
    endStatement();
    return statements;
  }

  private void token(char c) {
    int start = at;
    if (c == '\'' || c == '"' || c == '`') {
      quoted(c);
    } else if (isDigit(at) || (c == '.' && isDigit(at + 1))) {
      number();
    } else if (Character.isLetter(c) || c == '_') {
      skipWord();
      add(Token.Kind.WORD, text.substring(start, at), start);
    } else {
      at++;
      depth = Math.max(0, depth + (c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0));
      PARENTHESES.check(depth, source.at(start));
      add(Token.Kind.SIGN, String.valueOf(c), start);
    }
  }

  private void quoted(char quote) {
    int start = at;
    String mark = String.valueOf(quote);
    int end = closing(mark, at + 1, quote == '\'' ? "string" : "quoted name");
    while (text.startsWith(mark, end + 1)) {
      end = closing(mark, end + 2, quote == '\'' ? "string" : "quoted name");
    }
    at = end + 1;
    String value = text.substring(start + 1, end).replace(mark + mark, mark);
    add(quote == '\'' ? Token.Kind.STRING : Token.Kind.QUOTED_NAME, value, start);
  }

  private void number() {
    int start = at;
    skipWord();
    if (text.startsWith(".", at)) {
      at++;
      skipWord();
    }
    boolean exponent = Character.toLowerCase(text.charAt(at - 1)) == 'e';
    if (exponent && (text.startsWith("-", at) || text.startsWith("+", at)) && isDigit(at + 1)) {
      at++;
      skipWord();
    }
    add(Token.Kind.NUMBER, text.substring(start, at), start);
  }

  private void shellCommand() {
    int end = endOfLine();
    at++;
    add(Token.Kind.SIGN, "\\", at - 1);
    while (at < end && text.charAt(at) != ';' && !text.startsWith("--", at)) {
      int start = at;
      while (at < end && !isBlank(text.charAt(at)) && text.charAt(at) != ';') {
        at++;
      }
      if (at > start) {
        add(Token.Kind.WORD, text.substring(start, at), start);
      } else {
        at++;
      }
    }
    endStatement();
  }

  private int closing(String mark, int from, String what) {
    int found = text.indexOf(mark, from);
    if (found < 0) {
      throw new InputException(
          source.at(at), "this " + what + " never ends; close it with " + mark);
    }
    return found;
  }

  private void add(Token.Kind kind, String value, int start) {
    TOKENS.check(++tokenCount, source.at(start));
    tokens.add(new Token(kind, value, start, at));
  }

  private void endStatement() {
    if (!tokens.isEmpty()) {
      Position span = source.span(tokens.get(0).start(), tokens.get(tokens.size() - 1).end());
      statements.add(new Statement(span, tokens));
      tokens.clear();
    }
    depth = 0;
  }

  private void skipWord() {
    while (at < text.length() && isWordPart(text.charAt(at))) {
      at++;
    }
  }

  private int endOfLine() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  private boolean isDigit(int offset) {
    return offset < text.length() && text.charAt(offset) >= '0' && text.charAt(offset) <= '9';
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '$';
  }

  private static boolean isBlank(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
