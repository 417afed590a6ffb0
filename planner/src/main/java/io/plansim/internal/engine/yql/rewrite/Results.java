package io.plansim.internal.engine.yql.rewrite;

import io.plansim.internal.engine.yql.logical.Field;
import io.plansim.internal.engine.yql.logical.Label;
import io.plansim.internal.engine.yql.logical.Node;
import io.plansim.internal.engine.yql.logical.Shared;
import io.plansim.internal.engine.yql.logical.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A script's column ids, and its results that stand outside any statement's tree. */
final class Results {
  /** Each {@link Shared} and {@link Subquery}, after all those that it reads. */
  private final List<Object> inOrder = new ArrayList<>();

  private int columnIds;

  int newId() {
    return columnIds++;
  }

  List<Object> inOrder() {
    return inOrder;
  }

  Field copy(Field source, String name) {
    return new Field(newId(), name, source.type(), source.nullable(), source.origin());
  }

  void add(Subquery subquery) {
    inOrder.add(subquery);
  }

  /** Its readers are counted once the unused ones are gone. */
  Shared share(Node node) {
    Shared shared = new Shared(node, 0);
    inOrder.add(shared);
    return shared;
  }

  /** The result under new ids. Tables and literal rows need no computing, so they are read anew. */
  Node read(Shared shared) {
    Node node = shared.node();
    boolean free = node instanceof Node.Read || node instanceof Node.Rows;
    return free
        ? NodeCopies.copy(node, node.label(), copies(node), UnaryOperator.identity())
        : reuse(shared, false);
  }

  Node reuse(Shared shared, boolean committed) {
    Node node = shared.node();
    List<Integer> sourceIds = node.columns().stream().map(Field::id).toList();
    return new Node.Reuse(
        Label.at(node.label().position()), copies(node), shared, sourceIds, committed);
  }

  private List<Field> copies(Node node) {
    return node.columns().stream().map(column -> copy(column, column.name())).toList();
  }
}
