package io.plansim.internal.engine.worker.duckdb.rewrite;

import io.plansim.internal.expr.Op;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The comparisons with constants that hold for one set of equal expressions; the tightest stay. */
final class ConstantLimits {
  /** Reads "expression op value". */
  record Restriction(Op op, Object value) {
    boolean isLower() {
      return op == Op.GT || op == Op.GE;
    }

    boolean isUpper() {
      return op == Op.LT || op == Op.LE;
    }

    private boolean isStrict() {
      return op == Op.LT || op == Op.GT;
    }

    /** Whether a value with this order against ours passes. */
    private boolean admits(int order) {
      return switch (op) {
        case EQ -> order == 0;
        case NE -> order != 0;
        default -> order == 0 ? !isStrict() : isLower() == (order > 0);
      };
    }
  }

  final List<Restriction> all = new ArrayList<>();

  /** False if no value can meet them all. */
  boolean add(Restriction added) {
    for (Iterator<Restriction> known = all.iterator(); known.hasNext(); ) {
      Restriction old = known.next();
      Integer order = order(added.value(), old.value());
      if (order == null) {
        continue;
      }
      boolean oldAdmits = old.admits(order);
      boolean addedAdmits = added.admits(-order);
      if (old.op() == Op.EQ) {
        return addedAdmits;
      } else if (added.op() == Op.EQ) {
        if (!oldAdmits) {
          return false;
        }
        known.remove();
      } else if (old.op() == added.op() && order == 0) {
        return true;
      } else if ((old.isLower() && added.isLower()) || (old.isUpper() && added.isUpper())) {
        if (!oldAdmits) {
          return true;
        }
        known.remove();
      } else if (old.op() != Op.NE && added.op() != Op.NE && !(oldAdmits && addedAdmits)) {
        return false;
      }
    }
    all.add(added);
    return true;
  }

  private static @Nullable Integer order(Object first, Object second) {
    if (first instanceof BigDecimal a && second instanceof BigDecimal b) {
      return a.compareTo(b);
    }
    // ISO dates and times sort as text.
    return first.getClass() == second.getClass()
        ? Integer.signum(first.toString().compareTo(second.toString()))
        : null;
  }
}
