package io.plansim.internal.sql;

import io.plansim.internal.input.Source;
import io.plansim.internal.token.Lexicon;
import io.plansim.internal.token.Scanner;
import io.plansim.internal.token.Token;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What standard SQL adds to the shared scanner: strings' prefixes, and a shell's commands. */
final class ScriptScanner extends Scanner {
  private static final List<String> SYMBOLS =
      List.of(
          "<=> <-> ->> <= >= <> != == || -> :: := => << >> // ** ^@ @> <@ && !~~* !~~ !~* !~ ~~* ~~ ~*"
              .split(" "));
  private static final Pattern STRING_PREFIX = Pattern.compile("(?i)(?:[EXNB]|U&|_UTF8)(?=')");
  private static final Lexicon LEXICON =
      new Lexicon(List.of("--"), false, "'", "\"`", "", true, SYMBOLS);

  private final Matcher prefix = STRING_PREFIX.matcher(text);
  private boolean startsStatement = true;

  /** Where the line of the current shell command ends; -1 outside one. */
  private int commandEnd = -1;

  ScriptScanner(Source source) {
    super(source, LEXICON);
  }

  @Override
  protected Token token() {
    Token token = commandEnd < 0 ? ofSql() : ofCommand();
    startsStatement = token.is(";");
    return token;
  }

  private Token ofSql() {
    int start = at;
    if (startsStatement && (peek(0) == '\\' || peek(0) == '.')) {
      int lineEnd = text.indexOf('\n', at);
      commandEnd = lineEnd < 0 ? text.length() : lineEnd;
    } else if (prefix.region(at, text.length()).lookingAt()) {
      at = prefix.end();
      return string(quoted(prefix.group().equalsIgnoreCase("E")), start);
    }
    return super.token();
  }

  private Token ofCommand() {
    int start = at;
    if (at >= commandEnd || peek(0) == ';') {
      commandEnd = -1;
      return ending(Token.Kind.SYMBOL, ";", ";", start);
    }
    while (at < commandEnd && !isBlank(peek(0)) && peek(0) != ';') {
      at++;
    }
    return word(start);
  }
}
