package io.plansim.internal.bench.tajo;

import static java.util.stream.Collectors.joining;

import io.plansim.internal.bench.random.Dice;
import io.plansim.internal.bench.tajo.GeneratedSchema.Column;
import io.plansim.internal.bench.tajo.GeneratedSchema.Link;
import io.plansim.internal.bench.tajo.GeneratedSchema.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates the FROM clauses of one query, and remembers which tables they read. */
final class FromClauses {
  /** Turns a table into a FROM item that still offers the given key columns. */
  interface Wrapper {
    GeneratedItem wrap(Table table, List<String> keys);
  }

  static final List<String> COMMAS = List.of();
  static final List<String> INNER = List.of("JOIN");

  private final Dice dice;
  private final GeneratedSchema schema;
  private final List<Table> scanned = new ArrayList<>();
  private int aliases;

  FromClauses(Dice dice, GeneratedSchema schema) {
    this.dice = dice;
    this.schema = schema;
  }

  List<Table> scanned() {
    return scanned;
  }

  /** Tables that the query does not read yet, or all of them if it reads every one. */
  List<Table> unread() {
    List<Table> unread = schema.sources().stream().filter(t -> !scanned.contains(t)).toList();
    return unread.isEmpty() ? schema.sources() : unread;
  }

  String newAlias() {
    return "x" + aliases++;
  }

  GeneratedItem plain(Table table) {
    if (scanned.contains(table)) {
      return aliased(table);
    }
    scanned.add(table);
    return new GeneratedItem(table.name(), "", table.columns());
  }

  GeneratedItem aliased(Table table) {
    scanned.add(table);
    String alias = newAlias();
    return new GeneratedItem(table.name() + " " + alias, alias, table.columns());
  }

  FromDraft joined(int tables, List<String> kinds) {
    return joined(tables, kinds, 0, (table, keys) -> plain(table));
  }

  /** Connected tables, of which {@code wrapped} go through the wrapper. No kinds means commas. */
  FromDraft joined(int tables, List<String> kinds, int wrapped, Wrapper wrapper) {
    Map<String, Set<String>> keysByTable = new LinkedHashMap<>();
    List<Link> steps = walk(tables, keysByTable);
    List<String> special = dice.shuffled(List.copyOf(keysByTable.keySet()));
    boolean withAliases = dice.chance(0.4);
    Map<String, GeneratedItem> items = new LinkedHashMap<>();
    keysByTable.forEach(
        (name, keys) -> {
          Table table = schema.table(name);
          if (special.indexOf(name) < wrapped) {
            items.put(name, wrapper.wrap(table, List.copyOf(keys)));
          } else {
            items.put(name, withAliases ? aliased(table) : plain(table));
          }
        });
    FromDraft from = kinds.isEmpty() ? listed(items, steps) : chained(items, steps, kinds);
    for (int filters = dice.oneOf(0, 0, 1, 1, 2); filters > 0; filters--) {
      from.where.add(condition(dice.pick(from.items)));
    }
    return from;
  }

  private List<Link> walk(int tables, Map<String, Set<String>> keysByTable) {
    keysByTable.put(dice.pick(schema.links()).from(), new LinkedHashSet<>());
    List<Link> steps = new ArrayList<>();
    while (keysByTable.size() < tables) {
      Link step =
          dice.pick(
              schema.links().stream()
                  .flatMap(link -> Stream.of(link, link.reversed()))
                  .filter(
                      l -> keysByTable.containsKey(l.from()) && !keysByTable.containsKey(l.to()))
                  .toList());
      Objects.requireNonNull(keysByTable.get(step.from())).addAll(step.fromKeys());
      keysByTable.put(step.to(), new LinkedHashSet<>(step.toKeys()));
      steps.add(step);
    }
    return steps;
  }

  private FromDraft listed(Map<String, GeneratedItem> items, List<Link> steps) {
    FromDraft from = new FromDraft();
    for (GeneratedItem item : dice.shuffled(List.copyOf(items.values()))) {
      from.add(from.items.isEmpty() ? "" : ", ", item);
    }
    steps.forEach(step -> from.where.add(equalities(items, step)));
    return from;
  }

  private FromDraft chained(
      Map<String, GeneratedItem> items, List<Link> steps, List<String> kinds) {
    FromDraft from = FromDraft.of(items.values().iterator().next());
    for (Link step : steps) {
      from.add(" " + dice.pick(kinds) + " ", Objects.requireNonNull(items.get(step.to())));
      from.text.append(" ON ").append(equalities(items, step));
      if (dice.chance(0.06)) {
        String filtered = dice.oneOf(step.from(), step.to());
        from.text.append(" AND ").append(condition(Objects.requireNonNull(items.get(filtered))));
      }
    }
    return from;
  }

  private static String equalities(Map<String, GeneratedItem> items, Link step) {
    GeneratedItem left = Objects.requireNonNull(items.get(step.from()));
    GeneratedItem right = Objects.requireNonNull(items.get(step.to()));
    return IntStream.range(0, step.fromKeys().size())
        .mapToObj(
            i -> left.refer(step.fromKeys().get(i)) + " = " + right.refer(step.toKeys().get(i)))
        .collect(joining(" AND "));
  }

  String condition(GeneratedItem item) {
    return condition(item, dice.pick(item.columns()));
  }

  /** Numbers stay near the range of the partition columns, so that some partitions survive. */
  String condition(GeneratedItem item, Column column) {
    int number = dice.between(1, GeneratedSchema.PARTITIONS + 1);
    String test =
        switch (column.type()) {
          case "string" -> dice.oneOf("= 'a'", "LIKE 'b%'", "IN ('a', 'b')", "IS NOT NULL");
          case "date" -> ">= DATE '1995-01-01'";
          default -> dice.oneOf("> ", "= ", "<= ", "BETWEEN 1 AND ") + number;
        };
    return item.refer(column.name()) + " " + test;
  }

  /** A derived table over one table, in any of the forms that change its cost or its stages. */
  GeneratedItem derived(Table table, List<String> keys) {
    String alias = newAlias();
    FromDraft from = FromDraft.of(plain(table));
    GeneratedItem inner = from.items.get(0);
    if (dice.chance(0.2)) {
      GeneratedItem other = aliased(dice.pick(unread()));
      from.add(dice.oneOf(" JOIN ", " JOIN ", " LEFT JOIN "), other);
      from.text.append(" ON ").append(equality(inner, other));
    }
    if (dice.chance(0.5)) {
      from.where.add(condition(dice.pick(from.items)));
    }
    List<Column> columns = keptColumns(table, keys);
    List<String> references = columns.stream().map(c -> inner.refer(c.name())).toList();
    String list = String.join(", ", references);
    String first = references.get(0);
    String form = dice.oneOf("filter", "filter", "group", "group", "distinct", "limit", "extra");
    String sql =
        switch (form) {
          case "group" ->
              "SELECT %s, count(*) AS %s_n %s GROUP BY %s%s"
                  .formatted(
                      list, alias, from.sql(), list, dice.oneOf("", "", " HAVING count(*) > 1"));
          case "distinct" -> "SELECT DISTINCT " + list + " " + from.sql();
          case "limit" ->
              "SELECT %s %s%s LIMIT 100"
                  .formatted(list, from.sql(), dice.oneOf("", " ORDER BY " + first));
          case "extra" ->
              "SELECT %s, %s AS %s_n %s"
                  .formatted(
                      list,
                      dice.oneOf(first + " + 1", "rank() OVER (PARTITION BY " + first + ")"),
                      alias,
                      from.sql());
          default -> "SELECT " + list + " " + from.sql();
        };
    if (form.equals("group") || form.equals("extra")) {
      columns.add(new Column(alias + "_n", "int64"));
    }
    GeneratedItem item = new GeneratedItem("(" + sql + ") " + alias, alias, columns);
    return dice.chance(0.08) ? nested(item) : item;
  }

  private GeneratedItem nested(GeneratedItem item) {
    String alias = newAlias();
    String list = item.columns().stream().map(c -> item.refer(c.name())).collect(joining(", "));
    return new GeneratedItem(
        "(SELECT " + list + " FROM " + item.sql() + ") " + alias, alias, item.columns());
  }

  /** The table in a UNION ALL with one or two others. */
  GeneratedItem union(Table table, List<String> keys) {
    List<Column> columns = keptColumns(table, keys);
    List<String> branches = new ArrayList<>();
    for (int i = dice.oneOf(2, 2, 2, 3); i > 0; i--) {
      GeneratedItem item = branches.isEmpty() ? plain(table) : aliased(dice.pick(unread()));
      List<String> list = new ArrayList<>();
      for (Column column : columns) {
        List<String> ofType = item.referAll(column.type());
        String source =
            branches.isEmpty()
                ? item.refer(column.name())
                : ofType.get(list.size() % ofType.size());
        list.add(source.equals(column.name()) ? source : source + " AS " + column.name());
      }
      branches.add("SELECT " + String.join(", ", list) + " FROM " + item.sql());
    }
    String alias = newAlias();
    return new GeneratedItem(
        "(" + String.join(" UNION ALL ", branches) + ") " + alias, alias, columns);
  }

  String equality(GeneratedItem left, GeneratedItem right) {
    return key(left) + " = " + key(right);
  }

  String key(GeneratedItem item) {
    return dice.pick(item.referAll("int64"));
  }

  private List<Column> keptColumns(Table table, List<String> keys) {
    List<Column> columns = new ArrayList<>(keys.stream().map(table::column).toList());
    if (columns.isEmpty()) {
      columns.add(dice.pick(table.columnsOf("int64")));
    }
    columns.add(dice.pick(table.columnsOf("string")));
    return columns;
  }
}
