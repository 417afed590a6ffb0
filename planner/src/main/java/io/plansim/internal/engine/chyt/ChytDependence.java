package io.plansim.internal.engine.chyt;

import static io.plansim.internal.engine.chyt.settings.ChytFacts.COLUMNS;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.DISTRIBUTED_INSERT;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.JOINS;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.KEY_PREFIX;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.RIGHT_FILTERED;
import static io.plansim.internal.engine.chyt.settings.ChytFacts.STAGE;
import static io.plansim.internal.settings.Affects.JOIN;
import static io.plansim.internal.settings.Affects.SCAN;

import io.plansim.internal.engine.Dependence;
import io.plansim.internal.engine.Fact;
import java.util.List;

/** CHYT chooses from schemas and settings; only its counts follow from sizes. */
final class ChytDependence {
  static final Dependence ALL =
      new Dependence()
          .decision("join", JOIN, "join")
          .decision("columns", SCAN)
          .fact(JOINS, "join")
          .facts(List.of(RIGHT_FILTERED, Fact.ERROR), "join", "insert")
          .facts(List.of(STAGE, KEY_PREFIX), "stage")
          .fact(DISTRIBUTED_INSERT, "insert")
          .fact(COLUMNS, "columns");

  private ChytDependence() {}
}
