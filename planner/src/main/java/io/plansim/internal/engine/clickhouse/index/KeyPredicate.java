package io.plansim.internal.engine.clickhouse.index;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import java.util.List;

/** A condition over the keys of an index. What the index cannot judge has been replaced by TRUE. */
sealed interface KeyPredicate {
  KeyPredicate TRUE = new All(List.of());
  KeyPredicate FALSE = new Any(List.of());

  /** {@code box} has a range for each key. */
  KeyVerdict over(List<Range<KeyValue>> box);

  record All(List<KeyPredicate> terms) implements KeyPredicate {
    @Override
    public KeyVerdict over(List<Range<KeyValue>> box) {
      KeyVerdict verdict = KeyVerdict.ALL;
      for (int i = 0; i < terms.size() && verdict != KeyVerdict.NONE; i++) {
        verdict = verdict.and(terms.get(i).over(box));
      }
      return verdict;
    }
  }

  record Any(List<KeyPredicate> terms) implements KeyPredicate {
    @Override
    public KeyVerdict over(List<Range<KeyValue>> box) {
      KeyVerdict verdict = KeyVerdict.NONE;
      for (int i = 0; i < terms.size() && verdict != KeyVerdict.ALL; i++) {
        verdict = verdict.or(terms.get(i).over(box));
      }
      return verdict;
    }
  }

  /**
   * Some functions of one key must give one of the values, or if {@code negated} none of them.
   *
   * @param atPoints whether the index holds single values, to which any function can be applied
   */
  record Among(int key, Chain chain, RangeSet<KeyValue> values, boolean negated, boolean atPoints)
      implements KeyPredicate {
    @Override
    public KeyVerdict over(List<Range<KeyValue>> box) {
      Range<KeyValue> range = box.get(key);
      KeyValue point =
          atPoints && range.hasLowerBound() ? chain.apply(range.lowerEndpoint()) : null;
      Range<KeyValue> results = point != null ? Range.singleton(point) : chain.apply(range);
      if (results == null) {
        return KeyVerdict.SOME;
      }
      if (negated
          && values.asRanges().size() == 1
          && isGap(results)
          && (values.contains(results.lowerEndpoint())
              || values.contains(results.upperEndpoint()))) {
        return KeyVerdict.NONE;
      }
      KeyVerdict verdict =
          !values.intersects(results)
              ? KeyVerdict.NONE
              : values.encloses(results) ? KeyVerdict.ALL : KeyVerdict.SOME;
      return negated ? verdict.negated() : verdict;
    }

    /** The engine takes the gap between two neighbouring values as a part of either. */
    private boolean isGap(Range<KeyValue> range) {
      return range.hasLowerBound()
          && !range.contains(range.lowerEndpoint())
          && chain.type().tightened(range) == null;
    }
  }
}
