package io.plansim.internal.engine.tajo.settings;

import io.plansim.internal.input.InputException;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.sql.StatementText;
import io.plansim.internal.token.Token;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command that sets or removes a session variable, in tsql's spelling or in SQL's. */
public record SetCommand(Assignment assignment, Form form) {
  /** SQL's SET checks its value; tsql's {@code \set} does not. */
  enum Form {
    TSQL,
    SQL
  }

  private static final Set<String> FIRST_WORDS = Set.of("\\", "SET", "RESET");

  /** Whether a statement is for the shell or the session, and so no query. */
  public static boolean isCommand(StatementText statement) {
    return FIRST_WORDS.stream().anyMatch(statement::startsWith);
  }

  /** Empty for a command that sets no variable, such as {@code \d} or {@code SET CATALOG}. */
  public static Optional<SetCommand> of(StatementText command) {
    if (command.startsWith("\\")) {
      return ofTsql(command);
    }
    return command.startsWith("SET", "CATALOG") ? Optional.empty() : Optional.of(ofSql(command));
  }

  private static Optional<SetCommand> ofTsql(StatementText line) {
    List<String> words = line.tokens().stream().skip(1).map(Token::text).toList();
    String command = line.token(1).text();
    if (command.equals("set") && words.size() == 3) {
      return Optional.of(of(words.get(1), words.get(2), line, Form.TSQL));
    }
    if (command.equals("unset") && words.size() == 2) {
      return Optional.of(of(words.get(1), null, line, Form.TSQL));
    }
    boolean listsVariables = command.equals("set") && words.size() == 1;
    if (!listsVariables && (command.equalsIgnoreCase("set") || command.equalsIgnoreCase("unset"))) {
      throw new InputException(
          line.position(), "expected \\set NAME VALUE or \\unset NAME, alone on the line");
    }
    if (command.equals("i")) {
      throw new InputException(
          line.position(), "plansim does not follow \\i; paste that file's text here");
    }
    return Optional.empty();
  }

  private static SetCommand ofSql(StatementText statement) {
    boolean timeZone = statement.startsWith("SET", "TIME", "ZONE");
    int at = timeZone || statement.startsWith("SET", "SESSION") ? 2 : 1;
    Token nameToken = statement.token(at++);
    String name = timeZone ? "TIMEZONE" : nameToken.text().toUpperCase(Locale.ROOT);
    at += statement.token(at).is("TO") || statement.token(at).is("=") ? 1 : 0;
    String sign =
        statement.token(at).is("-") || statement.token(at).is("+")
            ? statement.token(at++).text()
            : "";
    Token value = statement.token(at);
    boolean resets =
        statement.startsWith("RESET") ? value.kind() == Token.Kind.END : value.is("DEFAULT");
    boolean isConstant =
        value.kind() == Token.Kind.NUMBER
            || value.kind() == Token.Kind.STRING
            || value.is("TRUE")
            || value.is("FALSE");
    if (!nameToken.isName()
        || !(resets || isConstant)
        || statement.token(at + 1).kind() != Token.Kind.END) {
      throw new InputException(
          statement.position(),
          "expected RESET name, or SET [SESSION] name [TO | =] value, where the name is a"
              + " variable's and the value a number with no unit, a quoted string, TRUE, FALSE or"
              + " DEFAULT");
    }
    return of(name, resets ? null : sign + value.text(), statement, Form.SQL);
  }

  private static SetCommand of(
      String name, @Nullable String value, StatementText statement, Form form) {
    return new SetCommand(new Assignment(name, value, Origin.script(statement.position())), form);
  }
}
