package io.plansim.internal.sql;

import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.token.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One statement of a script, without its comments and its closing semicolon. It is never empty. */
public record StatementText(Position position, List<Token> tokens) {
  public StatementText {
    tokens = List.copyOf(tokens);
  }

  /**
   * Splits a script of standard SQL at its semicolons. A statement that starts with a backslash or
   * a dot is a shell's command and ends with its line; its tokens are that sign, then its
   * blank-separated words.
   */
  public static List<StatementText> split(Source script) {
    List<StatementText> statements = new ArrayList<>();
    List<Token> open = new ArrayList<>();
    for (Token token : new ScriptScanner(script).all()) {
      if (!token.is(";") && token.kind() != Token.Kind.END) {
        open.add(token);
      } else if (!open.isEmpty()) {
        statements.add(
            new StatementText(open.get(0).at().through(open.get(open.size() - 1).at()), open));
        open.clear();
      }
    }
    return statements;
  }

  /** The token at a place, or one of kind {@code END} if there is none. */
  public Token token(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : Token.after(position);
  }

  /** Whether the first tokens are these keywords or signs. */
  public boolean startsWith(String... words) {
    return IntStream.range(0, words.length).allMatch(i -> token(i).is(words[i]));
  }
}
