package io.plansim.internal.bench.tajo;

import static io.plansim.internal.bench.tajo.FromClauses.COMMAS;
import static io.plansim.internal.bench.tajo.FromClauses.INNER;

import io.plansim.internal.bench.random.Dice;
import io.plansim.internal.bench.tajo.GeneratedSchema.Column;
import io.plansim.internal.bench.tajo.GeneratedSchema.Table;
import io.plansim.internal.bench.tajo.SelectClauses.Form;
import java.util.Comparator;
import java.util.List;

/** Generates one query of a given shape. */
final class Queries {
  /** The weights add up to 100. */
  enum Shape {
    INNER_JOINS(13),
    OUTER_JOINS(15),
    CROSS_JOIN(7),
    DERIVED_TABLES(13),
    ONE_TABLE(6),
    UNION(4),
    UNION_INPUT(7),
    INSERT(5),
    IN_SUBQUERY(9),
    SELF_JOIN(3),
    ODD_PREDICATES(8),
    WINDOW(3),
    PARTITION_FILTER(5),
    REFUSED(2);

    final int weight;

    Shape(int weight) {
      this.weight = weight;
    }
  }

  private final Dice dice;
  private final FromClauses froms;
  private final SelectClauses selects;

  Queries(Dice dice, FromClauses froms) {
    this.dice = dice;
    this.froms = froms;
    this.selects = new SelectClauses(dice);
  }

  String generate(Shape shape) {
    return switch (shape) {
      case INNER_JOINS -> selects.any(froms.joined(dice.between(2, 7), dice.oneOf(COMMAS, INNER)));
      case OUTER_JOINS -> selects.any(froms.joined(dice.oneOf(2, 2, 3, 3, 3, 4, 4, 5, 6), outer()));
      case CROSS_JOIN -> selects.any(crossJoin());
      case DERIVED_TABLES ->
          selects.any(
              froms.joined(dice.between(1, 5), mixed(), dice.oneOf(1, 1, 2), froms::derived));
      case ONE_TABLE -> oneTable();
      case UNION -> union();
      case UNION_INPUT -> unionInput();
      case INSERT -> insert();
      case IN_SUBQUERY -> selects.any(inSubquery());
      case SELF_JOIN -> selects.any(selfJoin());
      case ODD_PREDICATES -> selects.any(oddPredicates());
      case WINDOW -> selects.select(froms.joined(dice.between(1, 3), mixed()), Form.WINDOW);
      case PARTITION_FILTER -> selects.any(partitionFilter());
      case REFUSED -> refused();
    };
  }

  private List<String> mixed() {
    return dice.oneOf(COMMAS, INNER, INNER, List.of("JOIN", "JOIN", "LEFT JOIN"), outer());
  }

  private List<String> outer() {
    return dice.oneOf(
        List.of("LEFT JOIN"),
        List.of("LEFT JOIN", "JOIN"),
        List.of("LEFT JOIN", "LEFT JOIN", "JOIN"),
        List.of("RIGHT JOIN", "JOIN"),
        List.of("LEFT JOIN", "RIGHT JOIN", "FULL JOIN", "JOIN"),
        List.of("FULL JOIN", "LEFT JOIN"));
  }

  private FromDraft crossJoin() {
    FromDraft from = froms.joined(dice.oneOf(1, 1, 1, 2, 3), INNER);
    for (int i = dice.oneOf(1, 1, 1, 2); i > 0; i--) {
      Table table = smallUnread();
      from.add(
          " CROSS JOIN ", dice.chance(0.2) ? froms.derived(table, List.of()) : froms.plain(table));
    }
    return from;
  }

  private Table smallUnread() {
    return dice.pick(
        froms.unread().stream().sorted(Comparator.comparingLong(Table::bytes)).limit(4).toList());
  }

  private String oneTable() {
    FromDraft from = froms.joined(1, INNER);
    return dice.chance(0.12)
        ? "SELECT * " + from.sql() + dice.oneOf("", " LIMIT 10")
        : selects.select(from, dice.oneOf(Form.values()));
  }

  private String branch(int mostTables) {
    return selects.pair(froms.joined(dice.between(1, mostTables), mixed()));
  }

  private String union() {
    String operator = dice.oneOf(" UNION ALL ", " UNION ALL ", " UNION ");
    String union = branch(3) + operator + branch(3);
    return dice.chance(0.2) ? union + dice.oneOf(operator, " UNION ALL ") + branch(1) : union;
  }

  private String unionInput() {
    if (dice.chance(0.6)) {
      return selects.any(
          froms.joined(dice.oneOf(2, 2, 3), mixed(), dice.oneOf(1, 1, 1, 2), froms::union));
    }
    String union = branch(2) + dice.oneOf(" UNION ALL ", " UNION ALL ", " UNION ") + branch(2);
    List<Column> columns = List.of(new Column("num", "int64"), new Column("txt", "string"));
    return selects.any(FromDraft.of(new GeneratedItem("(" + union + ") u", "u", columns)));
  }

  private String insert() {
    return dice.oneOf("INSERT INTO ", "INSERT OVERWRITE INTO ")
        + dice.oneOf("sink ", "sink_parted ", "sink_parted ")
        + (dice.chance(0.15) ? branch(2) + " UNION ALL " + branch(1) : branch(3));
  }

  private FromDraft inSubquery() {
    FromDraft from = froms.joined(dice.between(1, 4), mixed());
    for (int i = dice.oneOf(1, 1, 1, 2); i > 0; i--) {
      FromDraft inner = FromDraft.of(froms.aliased(dice.pick(froms.unread())));
      if (dice.chance(0.2)) {
        inner.add(" JOIN ", froms.aliased(dice.pick(froms.unread())));
        inner.text.append(" ON ").append(froms.equality(inner.items.get(0), inner.items.get(1)));
      }
      if (dice.chance(0.5)) {
        inner.where.add(froms.condition(dice.pick(inner.items)));
      }
      String key = dice.pick(inner.referAll("int64"));
      String grouping =
          dice.oneOf("", "", "", " GROUP BY " + key, " GROUP BY " + key + " HAVING count(*) > 2");
      from.where.add(
          "%s %s (SELECT %s %s%s)"
              .formatted(
                  dice.pick(from.referAll("int64")),
                  dice.oneOf("IN", "IN", "NOT IN"),
                  key,
                  inner.sql(),
                  grouping));
    }
    return from;
  }

  private FromDraft selfJoin() {
    FromDraft from = froms.joined(dice.between(1, 3), INNER);
    GeneratedItem again = froms.aliased(dice.pick(froms.scanned()));
    GeneratedItem partner = dice.pick(from.items);
    // Bare column names would be ambiguous between the two copies.
    if (from.items.stream().anyMatch(item -> item.alias().isEmpty())) {
      partner = froms.aliased(dice.pick(froms.scanned()));
      from = FromDraft.of(partner);
    }
    from.add(dice.oneOf(" JOIN ", " JOIN ", " LEFT JOIN ", " FULL JOIN "), again);
    from.text.append(" ON ").append(froms.equality(partner, again));
    return from;
  }

  /** Predicates that are, or only look like, join predicates. */
  private FromDraft oddPredicates() {
    FromDraft from = froms.joined(dice.between(1, 4), dice.oneOf(COMMAS, INNER, mixed()));
    GeneratedItem left = dice.pick(from.items);
    GeneratedItem right = dice.pick(from.items);
    boolean newTable = left.equals(right);
    if (newTable) {
      right = froms.aliased(dice.chance(0.7) ? smallUnread() : dice.pick(froms.unread()));
    }
    String a = froms.key(left);
    String b = froms.key(right);
    String predicate =
        dice.oneOf(
            a + " = " + b,
            a + " < " + b,
            a + " <> " + b,
            a + " + 1 = " + b,
            "abs(" + a + ") = " + b + " * 2",
            a + " + " + b + " = 10",
            "(" + a + " = " + b + " OR " + froms.condition(right) + ")",
            "((%1$s = %2$s AND %1$s > 5) OR (%1$s = %2$s AND %2$s < 3))".formatted(a, b));
    if (newTable && from.text.indexOf(",") < 0 && dice.chance(0.6)) {
      from.add(" JOIN ", right).text.append(" ON ").append(predicate);
    } else {
      if (newTable) {
        from.add(from.text.indexOf(",") < 0 ? " CROSS JOIN " : ", ", right);
      }
      from.where.add(predicate);
    }
    return from;
  }

  private FromDraft partitionFilter() {
    FromDraft from = froms.joined(dice.between(1, 4), mixed());
    for (GeneratedItem item : from.items) {
      Column last = item.columns().get(item.columns().size() - 1);
      if (last.type().equals("int32") && dice.chance(0.7)) {
        from.where.add(froms.condition(item, last));
      }
    }
    return from;
  }

  private String refused() {
    GeneratedItem a = froms.aliased(dice.pick(froms.unread()));
    GeneratedItem b = froms.aliased(dice.pick(froms.unread()));
    GeneratedItem c = froms.aliased(dice.pick(froms.unread()));
    String template =
        dice.oneOf(
            "WITH w AS (SELECT {a} AS k FROM {A}) SELECT k FROM w",
            "SELECT {a} FROM {A} WHERE EXISTS (SELECT {b} FROM {B})",
            "SELECT {a} FROM {A} WHERE {a} > (SELECT max({b}) FROM {B})",
            "SELECT {a} FROM {A} INTERSECT SELECT {b} FROM {B}",
            "SELECT {a} FROM {A} JOIN ({B} JOIN {C} ON {b} = {c}) ON {a} = {b}",
            "SELECT {a} FROM {A} LEFT JOIN {B} ON {a} < {b}",
            "SELECT DISTINCT {a} FROM {A} GROUP BY {a}",
            "SELECT {a}, count(*) AS n FROM {A} GROUP BY ROLLUP ({a})");
    return template
        .replace("{a}", froms.key(a))
        .replace("{b}", froms.key(b))
        .replace("{c}", froms.key(c))
        .replace("{A}", a.sql())
        .replace("{B}", b.sql())
        .replace("{C}", c.sql());
  }
}
