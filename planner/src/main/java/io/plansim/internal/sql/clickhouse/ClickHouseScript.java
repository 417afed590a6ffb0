package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.input.Warning;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.SettingList;
import io.plansim.internal.sql.clickhouse.Syntax.Query;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A parsed script: its settings, and one query. Settings apply before the query is bound. */
public final class ClickHouseScript {
  /** The table of INSERT INTO or CREATE TABLE AS. */
  public record Target(List<String> name, boolean created, Position at) {}

  private final Query query;
  private final @Nullable Target target;
  private final List<Assignment> settings;
  private final List<Warning> warnings;

  ClickHouseScript(
      Query query, @Nullable Target target, List<Assignment> settings, List<Warning> warnings) {
    this.query = query;
    this.target = target;
    this.settings = List.copyOf(settings);
    this.warnings = List.copyOf(warnings);
  }

  public static ClickHouseScript parse(Source source) {
    return new ScriptParser(source).script();
  }

  /** Reads a file of SET statements or of {@code name = value} lines. */
  public static List<Assignment> parseSettings(Source file) {
    return new ScriptParser(file).assignments();
  }

  /** Applies the settings from outside the script, then its own. */
  public void applySettings(List<Assignment> outside, SettingList known, Session session) {
    warnings.forEach(session::warn);
    SettingSyntax.apply(outside, known, session);
    SettingSyntax.apply(settings, known, session);
  }

  public Optional<Target> target() {
    return Optional.ofNullable(target);
  }

  public BoundQuery bind(TableLookup tables) {
    return new Lowering(tables).bind(query);
  }

  /** Reports the tables and table functions that the query reads. It needs no catalog. */
  public void listTables(Consumer<List<String>> named, Consumer<TableFunction> called) {
    new TableReferences(named, called).in(query, Definitions.NONE);
  }
}
