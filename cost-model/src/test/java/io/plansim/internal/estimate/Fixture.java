package io.plansim.internal.estimate;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds estimates by name over a catalog whose column names are all different. */
final class Fixture {
  final Estimator estimator;
  private final Map<String, Integer> ids = new HashMap<>();

  Fixture(Sizes sizes) {
    estimator = new Estimator(sizes);
    for (Table table : sizes.catalog().tables()) {
      for (Column column : table.columns()) {
        ids.put(column.name(), ids.size());
      }
    }
  }

  int[] ids(String... columns) {
    return Stream.of(columns).mapToInt(ids::get).toArray();
  }

  Estimate scan(String name) {
    Table table = estimator.sizes().catalog().find(name).orElseThrow();
    int[] indexes = IntStream.range(0, table.columns().size()).toArray();
    return estimator.scan(table, indexes, ids(table.columnNames().toArray(String[]::new)));
  }

  Estimate scan(String name, String predicate) {
    return estimator.settle(estimator.filter(scan(name), expr(predicate)), List.of(name));
  }

  Estimate join(Estimate left, Estimate right, String condition) {
    return estimator.settle(
        estimator.join(JoinKind.INNER, left, right, expr(condition)), List.of());
  }

  /**
   * Reads terms joined by {@code or} and {@code and}. A term is {@code [not] VALUE [OP VALUE...]},
   * with an {@link Op}'s name; a value is a column, {@code f(column)}, a number, or else text.
   */
  Expr expr(String text) {
    if (text.contains(" or ")) {
      return Expr.or(Stream.of(text.split(" or ")).map(this::expr).toList());
    }
    if (text.contains(" and ")) {
      return Expr.and(Stream.of(text.split(" and ")).map(this::expr).toList());
    }
    if (text.startsWith("not ")) {
      return Expr.call(Op.NOT, expr(text.substring("not ".length())));
    }
    List<String> words = new ArrayList<>(List.of(text.split(" ")));
    if (words.size() == 1) {
      return value(text);
    }
    Op op = Op.valueOf(words.remove(1));
    return Expr.call(op, words.stream().map(this::value).toArray(Expr[]::new));
  }

  private Expr value(String word) {
    int open = word.indexOf('(');
    if (open > 0) {
      Expr argument = value(word.substring(open + 1, word.length() - 1));
      return new Expr.Call(Op.FUNCTION, word.substring(0, open), List.of(argument));
    }
    if (ids.containsKey(word)) {
      return new Expr.ColumnRef(ids.get(word));
    }
    if (word.equals("true") || word.equals("false")) {
      return new Expr.Literal(Boolean.valueOf(word));
    }
    return new Expr.Literal(word.matches("-?[\\d.]+(e\\d+)?") ? new BigDecimal(word) : word);
  }
}
