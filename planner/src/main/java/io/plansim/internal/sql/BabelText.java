package io.plansim.internal.sql;

import io.plansim.internal.estimate.JoinKind;
import io.plansim.internal.input.Limit;
import io.plansim.internal.sql.bind.ParsedQuery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query's text, respelled for Calcite's Babel grammar. Every token keeps its offset and all stand
 * on one line, so a column in the parser's answer is a place in the script.
 */
final class BabelText {
  /**
   * Added to a word's first letter, this gives a letter that no keyword has and that has no case.
   */
  private static final int MASK = 0x1400;

  /** The letters from here past {@link #MASK} stand for the types of casts. */
  private static final int FIRST_CAST = 0x80;

  private static final Limit CAST_TYPES =
      new Limit("different types after :: in one SQL statement", 256);
  private static final Set<String> TYPE_SUFFIXES = Set.of("PRECISION", "VARYING");

  /** Reserved in Babel, yet names in the engines, or functions whose arguments Babel restricts. */
  private static final Set<String> NAMES =
      Set.of(
          "CALL",
          "CURSOR",
          "DEFINE",
          "DELETE",
          "GRANT",
          "MERGE",
          "NEW",
          "PATTERN",
          "SKIP",
          "STREAM",
          "UPDATE",
          "DATE_TRUNC",
          "DATE_PART",
          "DATE_DIFF",
          "DATEDIFF",
          "DATEADD",
          "DATEPART",
          "USER",
          "CONTAINS",
          "TRANSLATE",
          "CONVERT",
          "PERIOD",
          "PREV",
          "RUNNING",
          "CLASSIFIER",
          "MINUS");

  private static final Set<String> TYPE_NAMES =
      Set.of("DATE", "TIME", "TIMESTAMP", "DATETIME", "UUID");
  private static final Set<String> FRAME_WORDS = Set.of("RANGE", "ROWS");
  private static final Set<String> FRAME_STARTS =
      Set.of("BETWEEN", "UNBOUNDED", "CURRENT", "INTERVAL", "ONLY", "FETCH");
  private static final Set<String> UNMODELLED_JOINS =
      Set.of("ASOF", "POSITIONAL", "GLOBAL", "ANY", "PASTE");
  private static final Set<String> JOIN_WORDS = Set.of("JOIN", "INNER", "LEFT", "RIGHT", "FULL");
  private static final Pattern SPELLED_INTERVAL = Pattern.compile("(-?\\d+) ([A-Za-z]+)");

  private final Statement statement;
  private final int start;
  private final char[] text;
  private final Map<Integer, JoinKind> joinKinds = new HashMap<>();
  private final List<String> castTypes = new ArrayList<>();

  BabelText(Statement statement, int firstToken) {
    this.statement = statement;
    this.start = statement.token(firstToken).start();
    this.text = new char[statement.position().end() - start];
    Arrays.fill(text, ' ');
    String script = statement.position().source().text();
    for (int i = firstToken; i < statement.tokens().size(); i++) {
      Token token = statement.token(i);
      for (int at = token.start(); at < token.end(); at++) {
        text[at - start] = script.charAt(at) < ' ' ? ' ' : script.charAt(at);
      }
    }
    for (int i = firstToken; i < statement.tokens().size(); i++) {
      if (statement.token(i).kind() == Token.Kind.WORD) {
        respell(i);
      } else if (statement.token(i).is(":")
          && statement.token(i + 1).is(":")
          && statement.token(i + 2).isName()) {
        i = respellCast(i);
      }
    }
  }

  String text() {
    return new String(text);
  }

  /** The script's offset of a column, counted from 1. */
  int offsetOf(int column) {
    return start + column - 1;
  }

  /** The kinds that were taken out of the text, by the offset of their word JOIN. */
  Map<Integer, JoinKind> joinKinds() {
    return joinKinds;
  }

  /** A name from the parser, as the script has it. */
  String unmasked(String name, Dialect dialect) {
    int first = name.isEmpty() ? 0 : name.charAt(0) - MASK;
    if (first >= FIRST_CAST && first < FIRST_CAST + castTypes.size()) {
      return ParsedQuery.CAST_PREFIX + castTypes.get(first - FIRST_CAST);
    }
    if (first < 'A' || first > 'z') {
      return name;
    }
    String word = (char) first + name.substring(1);
    return dialect.casing() == Dialect.Casing.FOLD_TO_LOWER ? word.toLowerCase(Locale.ROOT) : word;
  }

  /**
   * Babel applies {@code ::type} to everything on its left, so it is spelled as a subscript, which
   * binds as tightly as the engines' cast. Gives the place of the type's last token.
   */
  private int respellCast(int index) {
    int last = index + 2;
    while (statement.token(last + 1).isIn(TYPE_SUFFIXES)) {
      last++;
    }
    if (statement.token(last + 1).is("(")) {
      while (!statement.token(last).is(")") && last + 1 < statement.tokens().size()) {
        last++;
      }
    }
    int end = statement.token(last).end();
    String type =
        statement.position().source().text().substring(statement.token(index + 2).start(), end);
    if (!castTypes.contains(type)) {
      castTypes.add(type);
      CAST_TYPES.check(castTypes.size(), statement.positionOf(statement.token(index)));
    }
    Token whole = new Token(Token.Kind.SIGN, "", statement.token(index).start(), end);
    overwrite(whole, "[" + (char) (MASK + FIRST_CAST + castTypes.indexOf(type)) + "]");
    return last;
  }

  private void respell(int index) {
    Token word = statement.token(index);
    Token before = statement.token(index - 1);
    Token after = statement.token(index + 1);
    if (isName(index)) {
      char first = text[word.start() - start];
      text[word.start() - start] = first >= 'A' && first <= 'z' ? (char) (first + MASK) : first;
    } else if ((word.is("SEMI") || word.is("ANTI")) && after.is("JOIN")) {
      // Babel would take the word for an alias, and plan an inner join.
      JoinKind right = word.is("SEMI") ? JoinKind.RIGHT_SEMI : JoinKind.RIGHT_ANTI;
      JoinKind left = word.is("SEMI") ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
      joinKinds.put(after.start(), before.is("RIGHT") ? right : left);
      overwrite(word, "");
    } else if (after.isIn(JOIN_WORDS) && word.isIn(UNMODELLED_JOINS) && !before.is("AS")) {
      throw SqlErrors.notModelled(statement.positionOf(word), word.value() + " JOIN");
    } else if (word.is("INTERVAL") && after.kind() == Token.Kind.STRING) {
      Matcher interval = SPELLED_INTERVAL.matcher(after.value());
      if (interval.matches()) {
        overwrite(after, "'" + interval.group(1) + "' " + interval.group(2));
      } else if (interval.lookingAt()) {
        throw SqlErrors.notModelled(
            statement.positionOf(after), "an interval of several units; add them one by one");
      }
    } else if (word.is("REGEXP") && after.kind() == Token.Kind.STRING) {
      overwrite(word, "RLIKE");
    }
  }

  private boolean isName(int index) {
    Token word = statement.token(index);
    Token before = statement.token(index - 1);
    Token after = statement.token(index + 1);
    if (before.is(".") || after.is(".") || word.isIn(NAMES)) {
      return true;
    }
    if (word.is("ALL")) {
      return before.is("BY");
    }
    if (word.isIn(FRAME_WORDS)) {
      return !after.isIn(FRAME_STARTS)
          && after.kind() != Token.Kind.NUMBER
          && before.kind() != Token.Kind.NUMBER;
    }
    if (!word.isIn(TYPE_NAMES)) {
      return false;
    }
    boolean inCast = before.is("AS") && (after.is(")") || after.is("("));
    boolean zoned = after.is("WITH") || after.is("WITHOUT") || after.is("ZONE");
    return !inCast && !zoned && after.kind() != Token.Kind.STRING;
  }

  private void overwrite(Token token, String replacement) {
    Arrays.fill(text, token.start() - start, token.end() - start, ' ');
    replacement.getChars(0, replacement.length(), text, token.start() - start);
  }
}
