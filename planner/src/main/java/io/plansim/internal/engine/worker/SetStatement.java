package io.plansim.internal.engine.worker;

import static java.util.stream.Collectors.joining;

import io.plansim.internal.engine.worker.config.Configuration;
import io.plansim.internal.engine.worker.config.WorkerSettings;
import io.plansim.internal.input.Warning;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.sql.StatementText;
import io.plansim.internal.token.Token;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * {@code SET name = value}, its PRAGMA, and {@code RESET name}, for the two engines' own planner
 * settings.
 */
final class SetStatement {
  private static final Set<String> SCOPES = Set.of("GLOBAL", "SESSION", "LOCAL");

  private static final Pattern CHANGES_NO_PLAN =
      Pattern.compile(
          ".*(progress_bar|profil|logging|_extension|extension_|temp_directory).*|(s3|azure|http)_.*");

  private SetStatement() {}

  static boolean matches(StatementText statement) {
    return (statement.startsWith("SET") && !statement.startsWith("SET", "VARIABLE"))
        || statement.startsWith("RESET")
        || statement.startsWith("PRAGMA");
  }

  static void apply(StatementText statement, Configuration configuration, Session session) {
    List<Token> tokens = statement.tokens();
    int start = statement.token(1).isWordIn(SCOPES) ? 2 : 1;
    int end = start;
    while (end < tokens.size() && !tokens.get(end).is("=") && !tokens.get(end).is("TO")) {
      end++;
    }
    String name = text(tokens.subList(start, end)).toLowerCase(Locale.ROOT);
    Optional<Setting> setting =
        WorkerSettings.ALL.find(name.startsWith("datafusion.") ? name : "duckdb." + name);
    if (setting.isEmpty() && CHANGES_NO_PLAN.matcher(name).matches()) {
      return;
    } else if (setting.isEmpty()) {
      String message =
          "SET "
              + name
              + " is not modelled, and was ignored; threads and memory come from the worker's"
              + " configuration";
      session.warn(new Warning("not-modelled", message, statement.position()));
      return;
    }
    boolean resets = statement.startsWith("RESET");
    String value =
        resets ? null : text(tokens.subList(Math.min(end + 1, tokens.size()), tokens.size()));
    configuration.apply(
        setting.get(),
        new Assignment(setting.get().name(), value, Origin.script(statement.position())));
  }

  private static String text(List<Token> tokens) {
    return tokens.stream().map(Token::text).collect(joining());
  }
}
