package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.expr.Op;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.sql.clickhouse.Syntax.Call;
import io.plansim.internal.sql.clickhouse.Syntax.Name;
import io.plansim.internal.sql.clickhouse.Syntax.Subquery;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** Lowers IN, whose right side may be a list, an array, a subquery or the name of a table. */
record InLowering(Lowering lowering, Scope scope, TermLowering terms) {
  static boolean isIn(Call call) {
    return (call.function().equals("in") || call.function().equals("globalIn"))
        && call.args().size() == 2;
  }

  SqlNode lower(Call in) {
    Term value = in.args().get(0);
    Term set = in.args().get(1);
    if (set instanceof Name name && name.parts().size() == 1) {
      String alias = name.parts().get(0);
      set = scope.aliases.getOrDefault(alias, scope.definitions.term(alias).orElse(set));
    }
    if (set instanceof Name table && !scope.knows(table)) {
      set = everythingIn(table);
    }
    if (set instanceof Subquery subquery) {
      return inSubquery(in, subquery);
    }
    List<Term> items =
        isCall(set, "tuple") || isCall(set, "array") ? ((Call) set).args() : List.of(set);
    if (items.isEmpty()) {
      return Nodes.literal(false, in.at());
    }
    List<SqlNode> operands = new ArrayList<>(List.of(terms.lower(value)));
    items.forEach(item -> operands.add(terms.lower(item)));
    return Nodes.call(Op.IN, Op.IN.symbol(), operands, in.at());
  }

  private SqlNode inSubquery(Call in, Subquery subquery) {
    Term value = in.args().get(0);
    Lowering.Lowered query = terms.subquery(subquery);
    int width = query.columns().size();
    if (width > 1 && !(isCall(value, "tuple") && ((Call) value).args().size() == width)) {
      throw new InputException(
          in.at(), "the subquery has " + width + " columns, so IN needs as many on its left");
    }
    if (in.function().equals("globalIn")) {
      lowering.annotations.globalSubqueries.add(in.at());
    }
    List<Term> operands = width == 1 ? List.of(value) : ((Call) value).args();
    return Nodes.in(operands.stream().map(terms::lower).toList(), query.node(), in.at());
  }

  private static boolean isCall(Term term, String function) {
    return term instanceof Call call && call.function().equals(function);
  }

  private static Subquery everythingIn(Name table) {
    Position at = table.at();
    Syntax.From from =
        new Syntax.From(new Syntax.Table(table, "", List.of(), false, null), List.of(), List.of());
    Term star = new Syntax.Star(at, "", null, Set.of(), Map.of());
    Syntax.Ending ending = new Syntax.Ending(List.of(), null, null, null, false);
    return new Subquery(
        at,
        new Syntax.Select(
            at, false, List.of(star), from, List.of(), null, null, Map.of(), null, ending));
  }
}
