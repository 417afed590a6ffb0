package io.plansim.internal.sql.bind;

import io.plansim.internal.input.Position;
import org.apache.calcite.sql.SqlNode;

/** One of our nodes in Calcite's tree. It keeps its own place, which may be in a view's text. */
public interface Placed {
  Position at();

  default SqlNode node() {
    return (SqlNode) this;
  }
}
