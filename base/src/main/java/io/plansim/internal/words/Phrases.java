package io.plansim.internal.words;

import java.util.List;
import java.util.Locale;

/** Lists and names as messages word them. */
public final class Phrases {
  private static final int NAMED_IN_A_MESSAGE = 5;

  private Phrases() {}

  /** {@code a, b and c}. There is at least one name. */
  public static String all(List<String> names) {
    int last = names.size() - 1;
    return last == 0
        ? names.get(0)
        : String.join(", ", names.subList(0, last)) + " and " + names.get(last);
  }

  /** As many names as a message has room for, and how many more there are. */
  public static String some(List<String> names) {
    return firstOf(names, NAMED_IN_A_MESSAGE);
  }

  /** {@code a, b and 3 more}. */
  public static String firstOf(List<String> names, int shown) {
    return cut(names, shown, ", ", " and ");
  }

  /** The same in {@code most} items, of which the count is one, so it never stands for one name. */
  public static String atMost(List<String> names, int most) {
    return firstOf(names, shownIn(most, names));
  }

  /** {@code a+b+3 more}, in {@code most} items. */
  public static String summed(List<String> names, int most) {
    return cut(names, shownIn(most, names), "+", "+");
  }

  /** {@code a; b; and 3 more}, for phrases that may hold commas. */
  public static String firstClauses(List<String> phrases, int shown) {
    return cut(phrases, shown, "; ", "; and ");
  }

  private static int shownIn(int most, List<String> names) {
    return names.size() <= most ? most : most - 1;
  }

  private static String cut(List<String> items, int shown, String between, String beforeCount) {
    return items.size() <= shown
        ? String.join(between, items)
        : String.join(between, items.subList(0, shown))
            + beforeCount
            + (items.size() - shown)
            + " more";
  }

  /** The text, or its start and three dots. */
  public static String shortened(String text, int longest) {
    return text.length() <= longest ? text : text.substring(0, longest) + "...";
  }

  /** {@code LEFT_SEMI} as {@code left-semi}. */
  public static String hyphenated(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
