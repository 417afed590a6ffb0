package io.plansim.internal.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The facts of one run, in arrays that the next run reuses. */
final class FactSheet {
  /** Stands in the place of a value that is a whole number. */
  static final Object WHOLE = new Object();

  /** Stands in the place of a value that is a double, kept as its bits. */
  static final Object RATIO = new Object();

  /** Makes a list present without adding to it. */
  static final Object NOTHING = new Object();

  private int[] indexes = new int[32];
  private long[] numbers = new long[32];
  private @Nullable Object[] values = new Object[32];
  private int count;
  private long signature;

  /** The mask that the signature was last taken under; 0 for none in this run. */
  private long signedMask;

  void clear() {
    count = 0;
    signedMask = 0;
  }

  void add(Fact fact, Object value, long number) {
    if (count == indexes.length) {
      grow();
    }
    indexes[count] = fact.index();
    numbers[count] = number;
    values[count++] = value;
  }

  private void grow() {
    indexes = Arrays.copyOf(indexes, 2 * count);
    numbers = Arrays.copyOf(numbers, 2 * count);
    values = Arrays.copyOf(values, 2 * count);
  }

  /** A hash of the facts whose bits are in the mask, for a run that has ended. */
  long signature(long mask) {
    if (mask != signedMask) {
      signature = hash(mask);
      signedMask = mask;
    }
    return signature;
  }

  private long hash(long mask) {
    long hash = 0;
    for (int at = 0; at < count; at++) {
      if ((mask >>> indexes[at] & 1) != 0) {
        long value = values[at] instanceof String text ? text.hashCode() : numbers[at];
        hash = Trace.add(hash + indexes[at], Trace.add(0, value));
      }
    }
    return hash;
  }

  Map<String, Object> toMap(FactList declared, boolean rejected) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (Fact fact : declared.all()) {
      if (!rejected || fact.equals(Fact.ERROR) || fact.role() == Fact.Role.ERROR_DETAIL) {
        Object value = valueOf(fact);
        if (value != null && !(rejected && value.equals(List.of()))) {
          map.put(fact.name(), value);
        }
      }
    }
    return Collections.unmodifiableMap(map);
  }

  private @Nullable Object valueOf(Fact fact) {
    Fact.Shape shape = fact.shape();
    boolean present = shape == Fact.Shape.LIST || shape == Fact.Shape.SORTED;
    List<Object> reported = new ArrayList<>();
    for (int at = 0; at < count; at++) {
      if (indexes[at] == fact.index()) {
        present = true;
        if (!NOTHING.equals(values[at])) {
          reported.add(valueAt(at));
        }
      }
    }
    if (shape == Fact.Shape.SINGLE) {
      return reported.isEmpty() ? null : reported.get(reported.size() - 1);
    }
    if (shape == Fact.Shape.SORTED || shape == Fact.Shape.SORTED_IF_ANY) {
      reported.sort(Comparator.comparing(Object::toString));
    }
    return present ? List.copyOf(reported) : null;
  }

  private Object valueAt(int at) {
    Object value = values[at];
    if (RATIO.equals(value)) {
      return Double.longBitsToDouble(numbers[at]);
    }
    return value == null || WHOLE.equals(value) ? (Object) numbers[at] : value;
  }
}
