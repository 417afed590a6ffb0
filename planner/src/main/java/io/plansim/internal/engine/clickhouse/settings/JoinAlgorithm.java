package io.plansim.internal.engine.clickhouse.settings;

import io.plansim.internal.settings.BadValue;
import io.plansim.internal.settings.ValueSyntax;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * An entry of {@code join_algorithm}. A list of them is packed into a long, four bits each, the
 * first entry lowest.
 */
public enum JoinAlgorithm {
  DEFAULT,
  AUTO,
  HASH,
  PARALLEL_HASH,
  GRACE_HASH,
  PARTIAL_MERGE,
  PREFER_PARTIAL_MERGE,
  FULL_SORTING_MERGE,
  DIRECT;

  static final ValueSyntax LIST =
      new ValueSyntax("list", JoinAlgorithm::parse, JoinAlgorithm::format);

  private static final JoinAlgorithm[] ALL = values();
  private static final int BITS = 4;

  private final String spelling = name().toLowerCase(Locale.ROOT);

  public static JoinAlgorithm first(long list) {
    return ALL[(int) (list & 0xF) - 1];
  }

  /** The list without its first entry; 0 is the empty list. */
  public static long rest(long list) {
    return list >>> BITS;
  }

  public boolean isIn(long list) {
    for (long left = list; left != 0; left = rest(left)) {
      if (first(left) == this) {
        return true;
      }
    }
    return false;
  }

  public boolean takesRuntimeFilters() {
    return this == HASH || this == PARALLEL_HASH || this == GRACE_HASH;
  }

  private static long parse(String text) {
    List<String> spellings = Stream.of(ALL).map(JoinAlgorithm::toString).toList();
    List<String> names =
        Stream.of(text.split("[,\\s]+")).filter(name -> !name.isEmpty()).distinct().toList();
    long list = 0;
    for (int at = names.size() - 1; at >= 0; at--) {
      if (!spellings.contains(names.get(at))) {
        throw new BadValue("expected a list of " + String.join(", ", spellings));
      }
      list = (list << BITS) | (spellings.indexOf(names.get(at)) + 1);
    }
    return list;
  }

  private static String format(long list) {
    StringJoiner names = new StringJoiner(",");
    for (long left = list; left != 0; left = rest(left)) {
      names.add(first(left).spelling);
    }
    return names.toString();
  }

  @Override
  public String toString() {
    return spelling;
  }

  public static boolean listsPartialMerge(long list) {
    return PARTIAL_MERGE.isIn(list) || PREFER_PARTIAL_MERGE.isIn(list) || AUTO.isIn(list);
  }
}
