package io.plansim.internal.cli.options;

import io.plansim.internal.simulate.Engines;
import java.util.Iterator;

/** The values of {@code --engine}, for help and shell completion. */
public final class EngineNames implements Iterable<String> {
  @Override
  public Iterator<String> iterator() {
    return Engines.names().iterator();
  }
}
