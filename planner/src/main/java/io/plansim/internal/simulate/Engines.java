package io.plansim.internal.simulate;

import io.plansim.internal.engine.Engine;
import io.plansim.internal.engine.chyt.ChytEngine;
import io.plansim.internal.engine.clickhouse.ClickHouseEngine;
import io.plansim.internal.engine.tajo.TajoEngine;
import io.plansim.internal.engine.worker.WorkerEngine;
import io.plansim.internal.engine.yql.YqlEngine;
import io.plansim.internal.input.InputException;
import java.util.ArrayList;
import java.util.List;

/** Every engine. A new one needs its own package and one line here. */
public final class Engines {
  private Engines() {}

  public static List<Engine> all() {
    List<Engine> engines = new ArrayList<>();
    engines.add(new YqlEngine());
    engines.add(new ChytEngine());
    engines.add(new TajoEngine());
    engines.add(new ClickHouseEngine());
    engines.add(new WorkerEngine());
    return List.copyOf(engines);
  }

  public static List<String> names() {
    return all().stream().map(Engine::name).toList();
  }

  /** The engine of this name, in any letter case. */
  public static Engine named(String name) {
    for (Engine engine : all()) {
      if (engine.name().equalsIgnoreCase(name)) {
        return engine;
      }
    }
    throw new InputException(
        "no engine is named " + name + "; there are " + String.join(", ", names()));
  }
}
