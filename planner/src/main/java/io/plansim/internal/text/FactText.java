package io.plansim.internal.text;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The value of a fact as text. */
public final class FactText {
  private FactText() {}

  /** Null stands for a fact that the plan does not have. */
  public static String of(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(FactText::of).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return value == null ? "absent" : value.toString();
  }
}
