package io.plansim.internal.engine.yql.join;

import io.plansim.internal.engine.yql.flow.Sized;
import io.plansim.internal.engine.yql.flow.Sizing;
import io.plansim.internal.engine.yql.flow.Volume;
import io.plansim.internal.engine.yql.logical.Label;
import io.plansim.internal.estimate.Estimate;
import io.plansim.internal.estimate.Estimator;
import io.plansim.internal.expr.Expr;
import org.jspecify.annotations.Nullable;

/** A tree in one order, with what each of its slots will really hold. */
@SuppressWarnings("ArrayRecordComponent") // Read at every point, and never changed or compared.
record SizedShape(Shape shape, Volume[] volumes) {

  /** {@code top} is the tree's result if that is already known: no order changes it. */
  static SizedShape of(
      Shape shape, Sized[] inputs, Label label, Sizing sizing, @Nullable Volume top) {
    Volume[] volumes = new Volume[2 * inputs.length - 1];
    for (int slot = 0; slot < inputs.length; slot++) {
      volumes[slot] = inputs[slot].volume();
    }
    for (Link link : shape.links()) {
      if (link.isTop() && top != null) {
        volumes[link.slot()] = top;
      } else {
        Label names = link.isTop() ? link.label().alsoNamed(label.names()) : link.label();
        volumes[link.slot()] =
            sizing.settle(joined(link, volumes, sizing.estimator()), link.columnIds(), names);
      }
    }
    return new SizedShape(shape, volumes);
  }

  Volume top() {
    return volumes[volumes.length - 1];
  }

  private static Estimate joined(Link link, Volume[] volumes, Estimator estimator) {
    return estimator.join(
        link.kind(),
        rowsOf(link.left(), volumes, estimator),
        rowsOf(link.right(), volumes, estimator),
        link.left().keys().ids(),
        link.right().keys().ids(),
        Expr.Literal.TRUE);
  }

  private static Estimate rowsOf(Operand side, Volume[] volumes, Estimator estimator) {
    Estimate all = volumes[side.slot()].estimate();
    return side.any() ? estimator.distinctOn(all, side.keys().distinct()) : all;
  }
}
