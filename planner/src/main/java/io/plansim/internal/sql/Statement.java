package io.plansim.internal.sql;

import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import java.util.List;

/** One statement of a script, without its comments and its closing semicolon. It is never empty. */
public record Statement(Position position, List<Token> tokens) {
  public Statement {
    tokens = List.copyOf(tokens);
  }

  /**
   * Splits a script at its semicolons. A statement that starts with a backslash is a shell's
   * command and ends with its line; its tokens are the backslash, then its blank-separated words.
   */
  public static List<Statement> split(Source script) {
    return new ScriptScanner(script).statements();
  }

  /** The token at a place, or one of kind {@code END} if there is none. */
  public Token token(int index) {
    return index >= 0 && index < tokens.size()
        ? tokens.get(index)
        : new Token(Token.Kind.END, "", position.end(), position.end());
  }

  /** Whether the first tokens are these keywords or signs. */
  public boolean startsWith(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!token(i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  public Position positionOf(Token token) {
    return position.source().span(token.start(), token.end());
  }
}
