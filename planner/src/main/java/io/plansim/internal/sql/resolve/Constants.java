package io.plansim.internal.sql.resolve;

import io.plansim.internal.expr.Expr;
import io.plansim.internal.input.Limit;
import io.plansim.internal.logical.analysis.Evaluator;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that planning needs outright: of LIMIT, SAMPLE and table functions. */
final class Constants {
  private static final Limit STEPS = new Limit("steps in working out a constant", 400);

  private final Definitions definitions;
  private final Vocabulary vocabulary;
  private int steps;

  Constants(Definitions definitions, Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
    this.definitions = definitions;
  }

  BigDecimal number(Term term, String what) {
    if (value(term) instanceof BigDecimal number && number.signum() >= 0) {
      return number;
    }
    throw SqlErrors.notModelled(term.at(), what + " that is not a constant number from 0 up");
  }

  long rows(Term term, String what) {
    BigDecimal number = number(term, what);
    if (number.stripTrailingZeros().scale() > 0) {
      throw SqlErrors.notModelled(term.at(), what + " that is a fraction");
    }
    return number.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
  }

  TableFunction tableFunction(Call call) {
    List<Object> args = new ArrayList<>();
    for (Term arg : call.args()) {
      Object value = value(arg);
      if (value == null && arg instanceof Call nested && nested.function().startsWith("yt")) {
        value = tableFunction(nested);
      } else if (value == null && arg instanceof Syntax.Name name) {
        value = String.join(".", name.parts());
      }
      if (value == null) {
        throw SqlErrors.notModelled(arg.at(), "a computed argument of " + call.function());
      }
      args.add(value instanceof LocalDate date ? date.toString() : value);
    }
    return new TableFunction(call.function(), args, call.at());
  }

  private @Nullable Object value(Term term) {
    steps = 0;
    return expr(term) instanceof Expr.Literal literal ? literal.value() : null;
  }

  private Expr expr(Term term) {
    STEPS.check(++steps, term.at());
    if (term instanceof Syntax.Constant constant) {
      return new Expr.Literal(constant.value());
    }
    if (term instanceof Syntax.Name name && name.parts().size() == 1) {
      return definitions.term(name.parts().get(0)).map(this::expr).orElse(Expr.Literal.NULL);
    }
    if (!(term instanceof Call written)) {
      return Expr.Literal.NULL;
    }
    Call call = vocabulary.canonical(written);
    List<Expr> args = call.args().stream().map(this::expr).toList();
    return Evaluator.FLOATING.fold(new Expr.Call(call.op(), call.function(), args));
  }
}
