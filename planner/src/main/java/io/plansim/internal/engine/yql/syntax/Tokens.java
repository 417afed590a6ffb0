package io.plansim.internal.engine.yql.syntax;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.token.Token;
import io.plansim.internal.token.TokenCursor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The parsers' place in a YQL script. */
final class Tokens extends TokenCursor {
  private static final Limit NESTING = new Limit("levels of nesting in a YQL script", 200);
  private static final Pattern HINT = Pattern.compile("(\\w++)\\s*+(\\([^()]*+\\))?");

  /** The hints that no clause has taken yet, by the token that they follow. */
  private final Map<Position, List<String>> unreadHints = new LinkedHashMap<>();

  Tokens(Source source) {
    this(Lexer.tokens(source));
  }

  private Tokens(List<Token> tokens) {
    super(tokens, NESTING);
    for (Token token : tokens) {
      if (!token.hints().isBlank()) {
        unreadHints.put(
            token.at(),
            HINT.matcher(token.hints())
                .results()
                .map(hint -> hint.group(1).toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(ArrayList::new)));
      }
    }
  }

  /** A {@code $name}, with its dollar. */
  String variable() {
    expect("$");
    return "$" + name("a name after $");
  }

  /** The names, in lower case, of the hints that follow the last token taken. */
  List<String> hints() {
    return Objects.requireNonNullElse(unreadHints.remove(peek(-1).at()), List.of());
  }

  /** Takes one of those hints, if it is there. */
  boolean acceptHint(String name) {
    List<String> hints = unreadHints.get(peek(-1).at());
    return hints != null && hints.removeIf(name::equals);
  }

  List<Command> unreadHints() {
    List<Command> unread = new ArrayList<>();
    unreadHints.forEach(
        (at, names) -> names.forEach(name -> unread.add(new Command.UnreadHint(at, name))));
    return unread;
  }

  InputException notModelled(String construct) {
    return new InputException(here(), construct + " is not modelled");
  }
}
