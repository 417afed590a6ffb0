package io.plansim.internal.sql;

import io.plansim.internal.input.Source;
import io.plansim.internal.token.Lexicon;
import io.plansim.internal.token.Scanner;
import io.plansim.internal.token.Token;
import java.util.List;
import java.util.regex.Pattern;

/** What ClickHouse adds to the shared scanner: its escapes, and names that start with a digit. */
final class ClickHouseScanner extends Scanner {
  private static final List<String> SYMBOLS =
      List.of("<=>", "<=", ">=", "<>", "!=", "==", "||", "->", "::");
  private static final Lexicon LEXICON =
      new Lexicon(List.of("--", "#", "//"), true, "'", "\"`", "'\"`", true, SYMBOLS);
  private static final Pattern NUMBER =
      Pattern.compile("0[xX]\\p{XDigit}++|0[bB][01]++|[\\d_.]++([eE][+-]?\\d++)?");

  ClickHouseScanner(Source source) {
    super(source, LEXICON);
  }

  @Override
  protected Token token() {
    Token token = super.token();
    boolean isName =
        token.is("$")
            || (token.kind() == Token.Kind.NUMBER && !NUMBER.matcher(token.text()).matches());
    if (!isName) {
      return token;
    }
    at = token.at().end();
    skipWord();
    return word(token.at().start());
  }

  /** An unknown escape keeps its backslash, which patterns rely on. */
  @Override
  protected void escape(char letter, StringBuilder value) {
    value.append("ntr0\\'\"`/".indexOf(letter) < 0 ? "\\" : "");
    super.escape(letter == '0' ? '\0' : letter, value);
  }
}
