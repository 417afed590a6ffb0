package io.plansim.internal.engine.yql.syntax;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Source;
import io.plansim.internal.token.TokenCursor;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The parsers' place in a YQL script. */
final class Tokens extends TokenCursor {
  private static final Limit NESTING = new Limit("levels of nesting in a YQL script", 200);
  private static final Pattern HINT = Pattern.compile("(\\w++)\\s*+(\\([^()]*+\\))?");

  Tokens(Source source) {
    super(Lexer.tokens(source), NESTING);
  }

  /** A {@code $name}, with its dollar. */
  String variable() {
    expect("$");
    return "$" + name("a name after $");
  }

  /** The names, in lower case, of the hints that follow the last token taken. */
  List<String> hints() {
    return HINT.matcher(peek(-1).hints())
        .results()
        .map(hint -> hint.group(1).toLowerCase(Locale.ROOT))
        .toList();
  }

  InputException notModelled(String construct) {
    return new InputException(here(), construct + " is not modelled");
  }
}
