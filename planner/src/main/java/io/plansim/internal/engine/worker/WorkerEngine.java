package io.plansim.internal.engine.worker;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.engine.FactList;
import io.plansim.internal.engine.PreparedQuery;
import io.plansim.internal.engine.Request;
import io.plansim.internal.engine.TableListing;
import io.plansim.internal.engine.worker.config.WorkerFacts;
import io.plansim.internal.engine.worker.config.WorkerSettings;
import io.plansim.internal.engine.worker.config.WorkerToml;
import io.plansim.internal.engine.worker.duckdb.RealPlan;
import io.plansim.internal.input.Source;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingList;
import java.util.List;
import java.util.Map;

/** The SQL sessions worker, with DuckDB and DataFusion as its execution targets. */
public final class WorkerEngine implements Engine {
  @Override
  public String name() {
    return "worker";
  }

  @Override
  public String version() {
    return "DuckDB 1.5, DataFusion 44";
  }

  @Override
  public SettingList settings() {
    return WorkerSettings.ALL;
  }

  @Override
  public FactList facts() {
    return WorkerFacts.ALL;
  }

  @Override
  public boolean runsOnCluster() {
    return false;
  }

  @Override
  public PreparedQuery prepare(Request request, Session session) {
    return Task.of(request, session);
  }

  @Override
  public List<Assignment> readSettings(Source file) {
    return WorkerToml.read(file);
  }

  @Override
  public String settingLine(Setting setting, String value) {
    return WorkerToml.line(setting, value);
  }

  @Override
  public TableListing tables(Request request, Session session) {
    return Task.tables(request);
  }

  @Override
  public Map<String, Object> observedFacts(
      Source realPlan, Map<String, Object> predicted, List<Table> tables) {
    return RealPlan.facts(realPlan, tables);
  }
}
