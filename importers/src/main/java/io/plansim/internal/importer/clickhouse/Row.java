package io.plansim.internal.importer.clickhouse;

import io.plansim.internal.document.Node;
import io.plansim.internal.input.InputException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row of a query's answer, or one map inside it. */
record Row(Node node) {
  Optional<Node> optional(String column) {
    return Optional.ofNullable(node.entries().get(column)).filter(value -> !value.isNull());
  }

  Node required(String column) {
    return optional(column)
        .orElseThrow(
            () ->
                new InputException(
                    node.position(),
                    "'"
                        + column
                        + "' is missing here; use the queries that 'plansim tables' prints"));
  }

  long count(String column) {
    return required(column).count();
  }

  List<Row> list(String column) {
    return required(column).items().stream().map(Row::new).toList();
  }

  /** The members of a tuple, which is written as a list. */
  static List<Node> tuple(Node node, int size) {
    if (node.items().size() != size) {
      throw node.error("expected a list of " + size + " values");
    }
    return node.items();
  }

  /** Null unless it is a single value. */
  @Nullable String text(String column) {
    return optional(column).filter(Node::isScalar).map(Node::text).orElse(null);
  }
}
