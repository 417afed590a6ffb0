package io.plansim.internal.engine.worker.duckdb.scan;

import io.plansim.internal.catalog.Bound;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.logical.analysis.ConstantValues;
import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What DuckDB 2.0 learns from a table's bounds as early as it pushes filters down. */
public final class StoredBounds {
  private StoredBounds() {}

  /** Whether a comparison of a column with a constant holds of all its values, or of none. */
  public static Optional<Boolean> settle(
      Call test, Table table, Optional<Bound> min, Optional<Bound> max) {
    Object constant = ((Literal) test.arg(1)).value();
    if (min.isEmpty() || max.isEmpty() || constant == null || Storage.of(table) == Storage.FILES) {
      return Optional.empty();
    }
    boolean isText = constant instanceof String && !test.op().isInequality();
    Integer ofMin = order(min.get(), constant, isText);
    Integer ofMax = order(max.get(), constant, isText);
    if (ofMin == null || ofMax == null) {
      return Optional.empty();
    }
    Op op = test.op() == Op.NOT_DISTINCT ? Op.EQ : test.op();
    boolean isSettled =
        op.isInequality()
            ? op.holdsFor(ofMin) == op.holdsFor(ofMax)
            : ofMin > 0 || ofMax < 0 || (ofMin == 0 && ofMax == 0);
    return isSettled ? Optional.of(op.holdsFor(ofMin)) : Optional.empty();
  }

  private static @Nullable Integer order(Bound bound, Object constant, boolean isText) {
    if (constant instanceof BigDecimal number) {
      return bound.isNumber() ? bound.exactValue().compareTo(number) : null;
    } else if (constant instanceof String text && ConstantValues.moment(text) == null) {
      return isText ? bound.text().compareTo(text) : null;
    }
    return ConstantValues.order(ConstantValues.moment(bound.text()), constant);
  }
}
