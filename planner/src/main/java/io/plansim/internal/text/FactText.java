package io.plansim.internal.text;

import io.plansim.internal.engine.Fact;
import io.plansim.internal.number.Units;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Facts as text. */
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

  public static boolean isRejected(Map<String, Object> facts) {
    return !facts.getOrDefault(Fact.ERROR.name(), "none").equals("none");
  }

  /**
   * For a sentence: with no brackets, and with a run of equal items counted, as in "map ×4,
   * common".
   */
  public static String plain(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag ? "yes" : "no";
    }
    if (value instanceof Long count) {
      return Units.exact(count);
    }
    if (value instanceof Double number) {
      return Units.decimal(number);
    }
    if (!(value instanceof List<?> list) || list.isEmpty()) {
      return value instanceof String text && !text.isEmpty() ? text : "none";
    }
    List<String> runs = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= list.size(); end++) {
      if (end == list.size() || !list.get(end).equals(list.get(start))) {
        runs.add(plain(list.get(start)) + (end - start > 1 ? " ×" + (end - start) : ""));
        start = end;
      }
    }
    return String.join(", ", runs);
  }
}
