package io.plansim.internal.sql.bind;

import java.util.List;

/** A SELECT or a set operation. */
public sealed interface QueryNode extends Placed permits SelectNode, SetNode {
  /** The names of its columns; empty for one that has none. */
  List<String> names();

  /** The names under which Calcite knows its columns. They are unique in the statement. */
  List<String> fields();
}
