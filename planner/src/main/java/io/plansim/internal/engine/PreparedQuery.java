package io.plansim.internal.engine;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.estimate.Sizes;
import java.util.List;

/**
 * All that is known of a query whatever the sizes of its tables. Immutable, and free of Calcite.
 */
public interface PreparedQuery {
  /** The catalog tables that it reads, each once, in the order of first use. */
  List<Table> tables();

  /** The lists of several tables that it reads as one input, such as those of a RANGE. */
  default List<List<Table>> concatenations() {
    return List.of();
  }

  /** The tables that it writes and that outlast it, with estimated statistics. */
  default List<Table> outputs(Sizes sizes) {
    return List.of();
  }

  /** Works out all that depends on sizes but on no setting. May throw {@link Rejection}. */
  SizedQuery at(Sizes sizes);
}
