package io.plansim.internal.importer.ddl;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into statements, and those into pieces. */
final class DdlScanner {
  private static final Limit DEPTH = new Limit("levels of parentheses in DDL", 128);
  private static final Limit PIECES = new Limit("words and signs in one DDL statement", 1_000_000);
  private static final Pattern BLANK = Pattern.compile("[\\s\\h]++|(?:--|#|\\\\)[^\\n]*+");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_$]*+");
  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$\\w*+\\$");

  /** Only MySQL and ClickHouse, which both name a table's engine, escape with a backslash. */
  private static final Pattern NAMES_AN_ENGINE = Pattern.compile("(?i)\\bENGINE\\s*+=");

  private final Source source;
  private final String text;
  private final boolean backslashEscapes;
  private int at;
  private int pieces;

  private DdlScanner(Source source) {
    this.source = source;
    this.text = source.text();
    this.backslashEscapes = NAMES_AN_ENGINE.matcher(text).find();
  }

  /** Hands over one statement at a time, so that a dump with its data needs little memory. */
  static void forEachStatement(Source source, Consumer<Phrase> action) {
    DdlScanner scanner = new DdlScanner(source);
    while (scanner.skipBlanks()) {
      scanner.pieces = 0;
      List<Piece> statement = scanner.piecesUntil(';', 0);
      scanner.at++;
      action.accept(new Phrase(statement));
    }
  }

  private List<Piece> piecesUntil(char end, int depth) {
    List<Piece> read = new ArrayList<>();
    while (skipBlanks() && text.charAt(at) != end && text.charAt(at) != ';') {
      PIECES.check(++pieces, source.at(at));
      read.add(piece(depth));
    }
    return read;
  }

  private Piece piece(int depth) {
    int start = at;
    char first = text.charAt(at);
    if (first == '(') {
      DEPTH.check(depth + 1L, source.at(at++));
      List<Piece> inner = piecesUntil(')', depth + 1);
      if (!text.startsWith(")", at++)) {
        throw new InputException(source.at(start), "this parenthesis is never closed");
      }
      return new Piece(Piece.Kind.GROUP, "", inner, source.span(start, at));
    }
    if (first == '\'' || first == '"' || first == '`') {
      return ending(
          first == '\'' ? Piece.Kind.STRING : Piece.Kind.QUOTED_NAME, quoted(first), start);
    }
    if (take(DOLLAR_QUOTE)) {
      skipPast(text.substring(start, at), start, "string");
      return ending(Piece.Kind.STRING, "", start);
    }
    Piece.Kind kind = take(WORD) ? Piece.Kind.WORD : Piece.Kind.SIGN;
    at = Math.max(at, start + 1);
    return ending(kind, text.substring(start, at), start);
  }

  private Piece ending(Piece.Kind kind, String value, int start) {
    return new Piece(kind, value, List.of(), source.span(start, at));
  }

  private String quoted(char quote) {
    int start = at++;
    StringBuilder value = new StringBuilder();
    while (at < text.length()) {
      char next = text.charAt(at++);
      boolean escapes =
          at < text.length()
              && (next == quote ? text.charAt(at) == quote : next == '\\' && backslashEscapes);
      if (next == quote && !escapes) {
        return value.toString();
      }
      value.append(escapes ? text.charAt(at++) : next);
    }
    throw new InputException(source.at(start), "this quote is never closed");
  }

  /** Skips comments and a shell's commands too. Says whether any text is left. */
  private boolean skipBlanks() {
    while (at < text.length()) {
      if (text.startsWith("/*", at)) {
        at += 2;
        skipPast("*/", at - 2, "comment");
      } else if (!take(BLANK)) {
        return true;
      }
    }
    return false;
  }

  private void skipPast(String mark, int start, String what) {
    int found = text.indexOf(mark, at);
    if (found < 0) {
      throw new InputException(
          source.at(start), "this " + what + " never ends; close it with " + mark);
    }
    at = found + mark.length();
  }

  private boolean take(Pattern token) {
    Matcher match = token.matcher(text).region(at, text.length());
    boolean found = match.lookingAt();
    at = found ? match.end() : at;
    return found;
  }
}
