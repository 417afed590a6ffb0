package io.plansim.internal.logical;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import io.plansim.internal.words.Phrases;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words the expressions and operators of one query, for explanations and tests. */
public final class LogicalPrinter {
  private final List<QueryColumn> columns;

  public LogicalPrinter(LogicalQuery query) {
    this(query.columns());
  }

  public LogicalPrinter(List<QueryColumn> columns) {
    this.columns = columns;
  }

  /** An expression much as SQL spells it, with bare column names. */
  public String text(Expr expr) {
    if (expr instanceof ColumnRef column) {
      return name(column.id());
    }
    if (expr instanceof Literal literal) {
      return constant(literal.value());
    }
    return expr instanceof Call call ? call(call) : "?";
  }

  /** The tree under a node, one operator a line. */
  public String tree(LogicalNode node) {
    StringBuilder lines = new StringBuilder();
    append(node, 0, lines);
    return lines.toString();
  }

  private void append(LogicalNode node, int depth, StringBuilder lines) {
    lines.append("  ".repeat(depth)).append(line(node).strip()).append('\n');
    node.inputs().forEach(input -> append(input, depth + 1, lines));
  }

  private String line(LogicalNode node) {
    if (node instanceof Scan scan) {
      String table = scan.table().name();
      return "scan " + table + (scan.alias().equals(table) ? "" : " " + scan.alias());
    } else if (node instanceof Filter filter) {
      return Phrases.hyphenated(filter.clause()) + " " + text(filter.condition());
    } else if (node instanceof Project project) {
      return "select " + list(project.outputs(), this::output);
    } else if (node instanceof Join join) {
      String on = join.condition().equals(Expr.Literal.TRUE) ? "" : text(join.condition());
      return (join.modifiers().any() ? Phrases.hyphenated(join.modifiers().pairing()) + " " : "")
          + Phrases.hyphenated(join.kind()).replace("left-", "")
          + " join "
          + on;
    } else if (node instanceof Aggregate aggregate) {
      String sets = aggregate.hasGroupingSets() ? aggregate.groupingSets().size() + " sets" : "";
      return "group [%s] [%s] %s"
          .formatted(
              list(aggregate.keys(), this::output), list(aggregate.calls(), this::aggregate), sets);
    } else if (node instanceof Window window) {
      return "window " + list(window.calls(), this::over);
    } else if (node instanceof Sort sort) {
      return "sort " + list(sort.keys(), this::ordering);
    } else if (node instanceof RowLimit limit) {
      return "limit "
          + (limit.count() == RowLimit.ALL ? "all" : Long.toString(limit.count()))
          + (limit.offset() == 0 ? "" : " offset " + limit.offset())
          + (limit.by().isEmpty() ? "" : " by " + list(limit.by(), this::text));
    } else if (node instanceof Subquery subquery) {
      return (subquery.isCorrelated() ? "correlated " : "")
          + Phrases.hyphenated(subquery.kind())
          + " "
          + list(subquery.operands(), this::text);
    } else if (node instanceof SetOperation operation) {
      return Phrases.hyphenated(operation.kind()) + (operation.keepsDuplicates() ? " all" : "");
    } else if (node instanceof Block block) {
      return Phrases.hyphenated(block.role()) + " " + block.alias();
    } else if (node instanceof Reread read) {
      return "read " + read.name();
    } else if (node instanceof Insert insert) {
      return Phrases.hyphenated(insert.mode()) + " " + insert.target();
    }
    return node instanceof Values values
        ? "values " + values.rows()
        : node.getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  private String output(Output output) {
    String value = text(output.expr());
    return value.equals(name(output.id())) ? value : name(output.id()) + " := " + value;
  }

  public String aggregate(AggregateCall call) {
    return call.function()
        + (call.distinct() ? "(DISTINCT " : "(")
        + (call.args().isEmpty() && call.function().equals("count")
            ? "*"
            : list(call.args(), this::text))
        + ")"
        + (call.filter().equals(Expr.Literal.TRUE) ? "" : " FILTER " + text(call.filter()));
  }

  private String over(Window.Over over) {
    return "%s [%s] [%s]"
        .formatted(
            aggregate(over.call()),
            list(over.partitionBy(), this::text),
            list(over.orderBy(), this::ordering));
  }

  private String ordering(Ordering key) {
    return text(key.expr()) + (key.descending() ? " DESC" : "");
  }

  private String call(Call call) {
    List<Expr> args = call.args();
    return switch (call.op()) {
      case FUNCTION, CASE, COALESCE -> call.name() + "(" + list(args, this::text) + ")";
      case CAST -> "CAST(" + text(call.arg(0)) + " AS " + call.name() + ")";
      case NOT -> "NOT (" + text(call.arg(0)) + ")";
      case NEGATE -> "-" + operand(call.arg(0));
      case IS_NULL, IS_NOT_NULL -> operand(call.arg(0)) + " " + call.name();
      case IN ->
          operand(call.arg(0)) + " IN (" + list(args.subList(1, args.size()), this::text) + ")";
      case BETWEEN ->
          operand(call.arg(0))
              + " BETWEEN "
              + operand(call.arg(1))
              + " AND "
              + operand(call.arg(2));
      case AND, OR ->
          args.stream()
              .map(arg -> arg.is(Op.AND) || arg.is(Op.OR) ? operand(arg) : text(arg))
              .collect(Collectors.joining(" " + call.name() + " "));
      default ->
          args.stream().map(this::operand).collect(Collectors.joining(" " + call.name() + " "));
    };
  }

  private String operand(Expr expr) {
    boolean bare = !(expr instanceof Call) || expr.is(Op.FUNCTION) || expr.is(Op.CAST);
    return bare ? text(expr) : "(" + text(expr) + ")";
  }

  private static String constant(@Nullable Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value instanceof String text ? "'" + text + "'" : Objects.toString(value, "NULL");
  }

  private String name(int id) {
    return columns.get(id).name();
  }

  private static <T> String list(List<T> items, Function<T, String> wording) {
    return items.stream().map(wording).collect(Collectors.joining(", "));
  }
}
