package io.plansim.internal.engine.yql.rewrite;

import io.plansim.internal.engine.yql.logical.Field;
import io.plansim.internal.engine.yql.logical.JoinTree;
import io.plansim.internal.engine.yql.logical.LogicalScript;
import io.plansim.internal.engine.yql.logical.Node;
import io.plansim.internal.engine.yql.logical.OrderKey;
import io.plansim.internal.engine.yql.logical.Shared;
import io.plansim.internal.engine.yql.logical.Statement;
import io.plansim.internal.engine.yql.logical.Subquery;
import io.plansim.internal.engine.yql.logical.TablePath;
import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A logical script on one line, for tests to compare. */
public final class Outline {
  private final Map<Integer, String> names = new HashMap<>();
  private final IdentityHashMap<Shared, Integer> shared = new IdentityHashMap<>();
  private final Set<Integer> shownSubqueries = new HashSet<>();
  private final LogicalScript script;

  private Outline(LogicalScript script) {
    this.script = script;
  }

  /** Fails if a node uses a column that its inputs do not give. */
  public static String of(LogicalScript script) {
    return join(script.statements(), new Outline(script)::statement, "; ");
  }

  private static <T> String join(List<T> items, Function<T, String> text, String separator) {
    List<String> texts = new ArrayList<>();
    items.forEach(item -> texts.add(text.apply(item)));
    return String.join(separator, texts);
  }

  private String statement(Statement statement) {
    if (statement instanceof Statement.Insert insert) {
      return (insert.appends() ? "append " : "insert ")
          + insert.table()
          + " "
          + node(insert.rows());
    }
    return statement instanceof Statement.Select select ? node(select.rows()) : "commit";
  }

  private String node(Node node) {
    String text = node instanceof Node.Join join ? tree(join.tree()) : operator(node);
    node.columns().forEach(column -> names.put(column.id(), column.name()));
    return text;
  }

  private String operator(Node node) {
    if (node instanceof Node.Read read) {
      String sample = read.sampling().map(share -> "~" + share.fraction()).orElse("");
      return join(read.tables(), Outline::path, "+")
          + sample
          + "{"
          + join(read.columns(), Field::name, ",")
          + "}";
    }
    if (node instanceof Node.Reuse reuse) {
      requireAll(reuse.shared().node().columns(), reuse.sourceIds());
      boolean first = shared.putIfAbsent(reuse.shared(), shared.size() + 1) == null;
      String name = (reuse.committed() ? "stored" : "shared") + shared.get(reuse.shared());
      return first
          ? name + "x" + reuse.shared().readers() + "(" + node(reuse.shared().node()) + ")"
          : name;
    }
    String inputs = join(node.inputs(), this::node, ", ");
    if (node instanceof Node.Unary unary) {
      node.expressions().forEach(expr -> requireAll(unary.input().columns(), Terms.columns(expr)));
    }
    String detail = detail(node);
    String kind = node.getClass().getSimpleName().toLowerCase(Locale.ROOT);
    return kind
        + (detail.isEmpty() ? "" : "[" + detail + "]")
        + (inputs.isEmpty() ? "" : "(" + inputs + ")");
  }

  private static String path(TablePath path) {
    return path.table().name()
        + join(path.rowRanges(), range -> "#" + range.from() + ":" + range.to(), "");
  }

  private String detail(Node node) {
    if (node instanceof Node.Filter filter) {
      requireAll(filter.input().columns(), Nodes.ids(filter.columns()));
      return expr(filter.condition())
          + filter
              .keyRanges()
              .map(
                  ranges ->
                      "; "
                          + ranges.count()
                          + (ranges.complete() ? " exact" : " partial")
                          + " on "
                          + String.join(",", ranges.columns()))
              .orElse("");
    } else if (node instanceof Node.Project project) {
      return IntStream.range(0, project.columns().size())
          .filter(i -> !project.columns().get(i).ref().equals(project.expressions().get(i)))
          .mapToObj(i -> project.columns().get(i).name() + ":" + expr(project.expressions().get(i)))
          .collect(Collectors.joining(","));
    } else if (node instanceof Node.Aggregate groups) {
      requireAll(groups.input().columns(), Nodes.ids(groups.keys()));
      String calls =
          join(groups.calls(), call -> " " + call.function() + (call.distinct() ? "!" : ""), "");
      return ((groups.compact() ? "compact " : "") + join(groups.keys(), Field::name, ",") + calls)
          .strip();
    } else if (node instanceof Node.Window window) {
      return (join(window.partitionBy(), this::expr, ",")
              + " "
              + orders(window.orderBy())
              + " "
              + join(
                  window.calls(),
                  call -> call.function() + (call.wholePartition() ? "*" : ""),
                  " "))
          .strip()
          .replace("  ", " ");
    } else if (node instanceof Node.Sort sort) {
      return (sort.assumed() ? "assume " : "") + orders(sort.keys());
    } else if (node instanceof Node.Take take) {
      return (take.count().isPresent() ? take.count().getAsLong() + "" : "?")
          + (take.offset() > 0 ? "+" + take.offset() : "");
    } else if (node instanceof Node.Rows rows) {
      return rows.count().isPresent() ? rows.count().getAsLong() + "" : "?";
    } else if (node instanceof Node.Reduce reduce) {
      return join(reduce.keys(), Field::name, ",");
    } else if (node instanceof Node.Union union) {
      for (int i = 0; i < union.inputs().size(); i++) {
        requireAll(
            union.inputs().get(i).columns(),
            union.sourceIds().get(i).stream().filter(id -> id != Node.Union.ABSENT).toList());
      }
    }
    return node instanceof Node.Flatten ? join(node.expressions(), this::expr, ",") : "";
  }

  private String orders(List<OrderKey> keys) {
    return join(keys, key -> (key.descending() ? "-" : "") + expr(key.value()), ",");
  }

  private String tree(JoinTree tree) {
    if (!(tree instanceof JoinTree.Pair pair)) {
      JoinTree.Input input = (JoinTree.Input) tree;
      return (input.any() ? "ANY " : "") + input.alias() + "=" + node(input.node());
    }
    String left = tree(pair.left());
    String right = tree(pair.right());
    requireAll(pair.left().columns(), pair.keys().stream().map(JoinTree.Key::left).toList());
    requireAll(pair.right().columns(), pair.keys().stream().map(JoinTree.Key::right).toList());
    String keys =
        join(pair.keys(), key -> " " + names.get(key.left()) + "=" + names.get(key.right()), "");
    return "("
        + left
        + " "
        + pair.kind()
        + (pair.hints().merge() ? " merge " : " ")
        + right
        + (keys.isEmpty() ? "" : " ON" + keys)
        + ")";
  }

  private String expr(Expr expr) {
    if (expr instanceof Expr.Call call) {
      boolean infix = call.args().size() > 1 && call.op() != Op.FUNCTION && call.op() != Op.CASE;
      return infix
          ? join(call.args(), this::expr, " " + call.name() + " ")
          : call.name() + "(" + join(call.args(), this::expr, ",") + ")";
    }
    if (expr instanceof Expr.Parameter parameter) {
      Subquery subquery = script.subqueries().get(parameter.id());
      return subquery == null || !shownSubqueries.add(parameter.id())
          ? "?"
          : "<" + node(subquery.rows()) + ">";
    }
    return expr instanceof Expr.ColumnRef column
        ? names.get(column.id())
        : String.valueOf(((Expr.Literal) expr).value());
  }

  private static void requireAll(List<Field> given, Collection<Integer> ids) {
    if (!Nodes.ids(given).containsAll(ids)) {
      throw new AssertionError("columns " + ids + " are not all among " + given);
    }
  }
}
