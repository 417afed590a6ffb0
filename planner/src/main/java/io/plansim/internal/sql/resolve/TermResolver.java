package io.plansim.internal.sql.resolve;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.bind.CallNode;
import io.plansim.internal.sql.rel.OpaqueFunction;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Aliased;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Constant;
import io.plansim.internal.sql.syntax.Syntax.Lambda;
import io.plansim.internal.sql.syntax.Syntax.Name;
import io.plansim.internal.sql.syntax.Syntax.OrderItem;
import io.plansim.internal.sql.syntax.Syntax.Star;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;

/** Resolves the expressions of one SELECT. */
final class TermResolver {
  private static final String DEFAULT_FRAME = "RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW";

  final NameResolver names;
  private final Scope scope;
  private final Vocabulary vocabulary;
  private final SubqueryResolver subqueries;

  TermResolver(Scope scope) {
    this.scope = scope;
    this.vocabulary = scope.resolver.vocabulary;
    this.names = new NameResolver(scope, this);
    this.subqueries = new SubqueryResolver(scope, this);
  }

  SqlNode resolve(Term term) {
    return scope.resolver.nested(1, term.at(), () -> node(term));
  }

  /** A star among them stands for its columns, as in {@code cityHash64(*)}. */
  List<SqlNode> resolveAll(List<Term> terms) {
    List<SqlNode> nodes = new ArrayList<>();
    for (Term term : terms) {
      if (term instanceof Star star) {
        scope.columnsOf(star).forEach(column -> nodes.add(names.column(column, true, star.at())));
      } else {
        nodes.add(resolve(term));
      }
    }
    return nodes;
  }

  private SqlNode node(Term term) {
    if (term instanceof Constant constant) {
      return CallNode.value(new Expr.Literal(constant.value()), term.at());
    } else if (term instanceof Name name) {
      return names.resolve(name);
    } else if (term instanceof Call call) {
      return call(call);
    } else if (term instanceof Aliased aliased) {
      return names.definition(aliased.alias(), aliased.term());
    } else if (term instanceof Syntax.Aggregate aggregate) {
      return aggregate(aggregate);
    } else if (term instanceof Lambda lambda) {
      return names.lambda(lambda);
    } else if (term instanceof Syntax.Subquery subquery) {
      return subqueries.scalar(subquery);
    } else if (term instanceof Syntax.Placeholder placeholder) {
      return CallNode.value(new Expr.Parameter(placeholder.index()), term.at());
    }
    throw new InputException(term.at(), "expected an expression, but found " + term.at().text());
  }

  private SqlNode call(Call written) {
    if (Syntax.isCall(written, Syntax.EXISTS)
        && written.args().size() == 1
        && written.args().get(0) instanceof Syntax.Subquery subquery) {
      return subqueries.exists(subquery, written.at());
    }
    if (written.op() == Op.FUNCTION && vocabulary.isAggregate(written.function())) {
      return aggregate(new Syntax.Aggregate(written.at(), written, false, null, null));
    }
    Call call = vocabulary.canonical(written);
    if (call.op() == Op.IN) {
      return subqueries.in(call);
    }
    List<SqlNode> args = new ArrayList<>();
    if (call.op() == Op.FUNCTION) {
      args = resolveAll(call.args());
    } else {
      for (Term arg : call.args()) {
        addOperand(call.op(), resolve(arg), args);
      }
    }
    return CallNode.of(call.op(), call.function(), args, call.at());
  }

  /** Brackets inside an AND or an OR mean nothing. */
  static void addOperand(Op op, SqlNode operand, List<SqlNode> operands) {
    boolean joins =
        (op == Op.AND || op == Op.OR)
            && operand instanceof SqlCall call
            && call.getOperator() instanceof OpaqueFunction function
            && function.op() == op;
    operands.addAll(joins ? CallNode.operands(operand) : List.of(operand));
  }

  private SqlNode aggregate(Syntax.Aggregate written) {
    Call call = written.call();
    List<Term> operands = new ArrayList<>(call.args());
    Optional.ofNullable(written.filter()).ifPresent(operands::add);
    CallNode.Applied function =
        new CallNode.Applied(
            call.function().toLowerCase(Locale.ROOT), written.distinct(), written.filter() != null);
    if (written.over() == null) {
      return CallNode.aggregate(
          function, names.afterGrouping(false, () -> resolveAll(operands)), written.at());
    }
    Syntax.Window window = whole(written.over(), written.at());
    List<SqlNode> nodes = resolveAll(operands);
    window.partitionBy().forEach(key -> nodes.add(resolve(key)));
    window.orderBy().forEach(key -> nodes.add(resolve(key.term())));
    List<Boolean> descending = window.orderBy().stream().map(OrderItem::descending).toList();
    String frame = window.frame().isEmpty() ? DEFAULT_FRAME : window.frame();
    return CallNode.over(
        new CallNode.WindowShape(function, window.partitionBy().size(), descending, frame),
        nodes,
        written.at());
  }

  /** A window with what it takes from named ones filled in. */
  private Syntax.Window whole(Syntax.Window written, Position at) {
    Syntax.Window window = written;
    for (int steps = 0; !window.base().isEmpty(); steps++) {
      Syntax.Window base = scope.windows.get(scope.dialect.key(window.base()));
      if (base == null || steps > scope.windows.size()) {
        throw new InputException(
            at, "unknown window '" + window.base() + "'; define it in a WINDOW clause");
      }
      window =
          new Syntax.Window(
              base.base(),
              (window.partitionBy().isEmpty() ? base : window).partitionBy(),
              (window.orderBy().isEmpty() ? base : window).orderBy(),
              (window.frame().isEmpty() ? base : window).frame());
    }
    return window;
  }
}
