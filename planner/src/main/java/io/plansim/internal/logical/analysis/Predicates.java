package io.plansim.internal.logical.analysis;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.expr.Expr.Call;
import io.plansim.internal.expr.Expr.ColumnRef;
import io.plansim.internal.expr.Expr.Literal;
import io.plansim.internal.expr.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Questions about, and rewrites of, a single condition. */
public final class Predicates {
  private static final Set<String> VOLATILE_FUNCTIONS =
      Set.of("random", "rand", "rand64", "uuid", "gen_random_uuid", "generateuuidv4", "nextval");

  private Predicates() {}

  /** Turns {@code (a AND b) OR (a AND c)} into {@code a AND (b OR c)}, in each conjunct. */
  public static Expr factorOr(Expr condition) {
    List<Expr> terms = new ArrayList<>();
    for (Expr term : condition.conjuncts()) {
      List<Expr> branches = term.disjuncts();
      Set<Expr> common = new LinkedHashSet<>(branches.get(0).conjuncts());
      branches.forEach(branch -> common.retainAll(new HashSet<>(branch.conjuncts())));
      if (common.isEmpty()) {
        terms.add(term);
        continue;
      }
      terms.addAll(common);
      List<Expr> rests = new ArrayList<>();
      for (Expr branch : branches) {
        rests.add(
            Expr.and(branch.conjuncts().stream().filter(part -> !common.contains(part)).toList()));
      }
      if (!rests.contains(Literal.TRUE)) {
        terms.add(Expr.or(rests));
      }
    }
    return Expr.and(terms);
  }

  /** Whether a condition cannot be true of a row in which all these columns are NULL. */
  public static boolean rejectsNulls(Expr condition, BitSet columns) {
    if (!(condition instanceof Call call)) {
      return isNullWith(condition, columns);
    }
    return switch (call.op()) {
      case AND -> call.args().stream().anyMatch(term -> rejectsNulls(term, columns));
      case OR -> call.args().stream().allMatch(term -> rejectsNulls(term, columns));
      case IS_NOT_NULL -> isNullWith(call.arg(0), columns);
      case BETWEEN -> call.args().stream().anyMatch(arg -> isNullWith(arg, columns));
      default -> isNullWith(call, columns);
    };
  }

  private static boolean isNullWith(Expr expr, BitSet columns) {
    if (!(expr instanceof Call call)) {
      return expr instanceof ColumnRef column && columns.get(column.id());
    }
    return switch (call.op()) {
      case AND, OR, CASE, COALESCE, FUNCTION, IS_NULL, IS_NOT_NULL, NOT_DISTINCT -> false;
      case IN, BETWEEN -> isNullWith(call.arg(0), columns);
      default -> call.args().stream().anyMatch(arg -> isNullWith(arg, columns));
    };
  }

  /** Whether it may give another value each time, so that it must stay where it is written. */
  public static boolean isVolatile(Expr expr) {
    return expr instanceof Call call
        && ((call.is(Op.FUNCTION)
                && VOLATILE_FUNCTIONS.contains(call.name().toLowerCase(Locale.ROOT)))
            || call.args().stream().anyMatch(Predicates::isVolatile));
  }

  /** The column that a comparison, BETWEEN or IN tests against constants alone; else -1. */
  public static int testedColumn(Expr term) {
    if (!(term instanceof Call call)
        || !(call.op().isComparison() || call.is(Op.BETWEEN) || call.is(Op.IN))) {
      return -1;
    }
    List<Expr> variables = call.args().stream().filter(arg -> !(arg instanceof Literal)).toList();
    return variables.size() == 1 && variables.get(0) instanceof ColumnRef column ? column.id() : -1;
  }

  /** Whether it reads no column other than these. */
  public static boolean readsOnly(Expr expr, BitSet columns) {
    BitSet read = expr.columns();
    read.andNot(columns);
    return read.isEmpty();
  }

  static BitSet setOf(Collection<Integer> ids) {
    BitSet set = new BitSet();
    ids.forEach(set::set);
    return set;
  }
}
