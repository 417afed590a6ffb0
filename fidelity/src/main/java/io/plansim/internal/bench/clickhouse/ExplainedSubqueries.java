package io.plansim.internal.bench.clickhouse;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.engine.clickhouse.verify.RealPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the independent subqueries, which a plan leaves out, in the answer to EXPLAIN QUERY TREE.
 */
final class ExplainedSubqueries {
  private static final Pattern TABLE =
      Pattern.compile("(?m)^TABLE id.*table_name: (?:\\w+\\.)?(\\w+)");

  private record Line(String text, int indent, boolean isHidden) {}

  private ExplainedSubqueries() {}

  static RealPlan.Hidden workOf(String tree, List<Table> tables) {
    String hidden = hiddenLines(tree);
    Set<String> views =
        tables.stream()
            .filter(table -> table.clickHouse().view().isPresent())
            .map(Table::name)
            .collect(Collectors.toSet());
    // A view's text is not in the tree, nor is that of a scalar subquery with a large result.
    boolean isOpaque =
        TABLE.matcher(hidden).results().anyMatch(table -> views.contains(table.group(1)))
            || tree.contains("function_name: __getScalar");
    Predicate<String> has =
        pattern -> isOpaque || Pattern.compile(pattern, Pattern.MULTILINE).matcher(hidden).find();
    return new RealPlan.Hidden(
        has.test("^TABLE(_FUNCTION)? id"),
        has.test("^(CROSS )?JOIN id|is_correlated: 1"),
        has.test("^ORDER BY$"),
        has.test("^GROUP BY$|function_type: aggregate"));
  }

  private static String hiddenLines(String tree) {
    StringJoiner hidden = new StringJoiner("\n");
    List<Line> path = new ArrayList<>();
    for (String line : tree.lines().filter(each -> !each.isBlank()).toList()) {
      int indent = line.length() - line.stripLeading().length();
      path.removeIf(above -> above.indent() >= indent);
      boolean isInside = !path.isEmpty() && path.get(path.size() - 1).isHidden();
      if (isInside) {
        hidden.add(line.strip());
      }
      path.add(new Line(line.strip(), indent, isInside || isIndependent(line.strip(), path)));
    }
    return hidden.toString();
  }

  private static boolean isIndependent(String line, List<Line> above) {
    int depth = above.size();
    return line.matches("(QUERY|UNION) id.*")
        && !line.contains("is_correlated: 1")
        && depth > 0
        && !above.get(depth - 1).text().matches("JOIN TREE|(LEFT |RIGHT )?TABLE EXPRESSION")
        && (depth < 2 || !above.get(depth - 2).text().equals("QUERIES"));
  }
}
