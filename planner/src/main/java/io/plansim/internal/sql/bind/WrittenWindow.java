package io.plansim.internal.sql.bind;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.input.InputException;
import io.plansim.internal.sql.Dialect;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** The window after an OVER, with what it takes from named windows filled in. */
record WrittenWindow(List<SqlNode> partitionBy, List<SqlNode> orderBy, String frame) {
  private static final String DEFAULT_FRAME = "RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";

  static WrittenWindow of(
      SqlNode node, @Nullable SqlSelect select, ParsedQuery parsed, Dialect dialect) {
    List<SqlNode> named = select == null ? List.of() : select.getWindowList();
    return of(node, named, parsed, dialect);
  }

  /** A named window may only build on those before it, so no cycle can form. */
  private static WrittenWindow of(
      SqlNode node, List<SqlNode> named, ParsedQuery parsed, Dialect dialect) {
    if (!(node instanceof SqlWindow window)) {
      String name = parsed.nameOf(node);
      for (int i = 0; i < named.size(); i++) {
        SqlIdentifier declared = requireNonNull(((SqlWindow) named.get(i)).getDeclName());
        if (dialect.key(parsed.nameOf(declared)).equals(dialect.key(name))) {
          return of(named.get(i), named.subList(0, i), parsed, dialect);
        }
      }
      throw new InputException(
          parsed.positionOf(node), "unknown window '" + name + "'; define it in a WINDOW clause");
    }
    WrittenWindow base =
        window.getRefName() == null
            ? new WrittenWindow(List.of(), List.of(), DEFAULT_FRAME)
            : of(window.getRefName(), named, parsed, dialect);
    return new WrittenWindow(
        window.getPartitionList().isEmpty() ? base.partitionBy : window.getPartitionList(),
        window.getOrderList().isEmpty() ? base.orderBy : window.getOrderList(),
        window.getLowerBound() == null ? base.frame : frame(window));
  }

  private static String frame(SqlWindow window) {
    return (window.isRows() ? "ROWS" : "RANGE")
        + " BETWEEN "
        + window.getLowerBound()
        + " AND "
        + Objects.toString(window.getUpperBound(), "CURRENT ROW");
  }
}
