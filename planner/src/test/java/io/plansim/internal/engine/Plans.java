package io.plansim.internal.engine;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogReader;
import io.plansim.internal.input.Source;
import io.plansim.internal.input.Warning;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.settings.Session;
import io.plansim.internal.simulate.Engines;
import io.plansim.internal.simulate.Query;
import java.nio.file.Path;
import java.util.List;

/** Queries for one engine over one catalog. */
public record Plans(Engine engine, Catalog catalog) {
  /** The catalog's path is from the root of the checkout. */
  public static Plans of(String engine, String catalog) {
    return new Plans(Engines.named(engine), CatalogReader.read(Path.of("..", catalog)));
  }

  public Query query(String sql) {
    return Query.of(engine, Source.of("query.sql", sql), catalog);
  }

  public Plan under(String fileName, String settings, String sql) {
    return query(sql).with(engine.readSettings(Source.of(fileName, settings))).explain();
  }

  public String fact(String sql, String name) {
    return String.valueOf(query(sql).explain().facts().get(name));
  }

  public List<String> tables(String sql) {
    return engine.tables(query(sql).request(), new Session(engine.settings().defaults())).tables();
  }

  public static List<String> warningCodes(Plan plan) {
    return plan.warnings().stream().map(Warning::code).toList();
  }
}
