package io.plansim.internal.engine.yql.bind.table;

import io.plansim.internal.engine.RowRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table's path without what may follow it: {@code {columns}} and {@code [ranges]}.
 *
 * @param columns empty for all
 */
public record Selector(
    String path, Set<String> columns, List<RowRange> rowRanges, boolean keyRanged) {
  private static final Pattern ROWS =
      Pattern.compile("(?:#(\\d{1,18}))?\\s*+(:\\s*+(?:#(\\d{1,18}))?)?");

  public static Selector of(String written) {
    String path = written;
    if (path.startsWith("<") && path.contains(">")) {
      path = path.substring(path.indexOf('>') + 1).strip();
    }
    List<RowRange> ranges = new ArrayList<>();
    boolean keyRanged = false;
    if (path.endsWith("]") && path.indexOf('[') > 0) {
      for (String range : inside(path, '[')) {
        Matcher rows = ROWS.matcher(range);
        if (rows.matches()) {
          ranges.add(rowRange(rows));
        } else {
          keyRanged = true;
        }
      }
      path = path.substring(0, path.indexOf('['));
    }
    Set<String> columns = Set.of();
    if (path.endsWith("}") && path.indexOf('{') > 0) {
      columns = Set.copyOf(inside(path.replace("\"", ""), '{'));
      path = path.substring(0, path.indexOf('{'));
    }
    return new Selector(path, columns, keyRanged ? List.of() : ranges, keyRanged);
  }

  private static List<String> inside(String path, char open) {
    String list = path.substring(path.indexOf(open) + 1, path.length() - 1);
    return Arrays.stream(list.split(",", -1)).map(String::strip).toList();
  }

  private static RowRange rowRange(Matcher rows) {
    long from = rows.group(1) == null ? 0 : Long.parseLong(rows.group(1));
    if (rows.group(1) != null && rows.group(2) == null) {
      return new RowRange(from, from + 1);
    }
    return new RowRange(
        from, rows.group(3) == null ? Long.MAX_VALUE : Long.parseLong(rows.group(3)));
  }
}
