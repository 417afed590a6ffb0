package io.plansim.internal.sql.clickhouse;

import io.plansim.internal.sql.clickhouse.Syntax.Call;
import io.plansim.internal.sql.clickhouse.Syntax.Name;
import io.plansim.internal.sql.clickhouse.Syntax.Query;
import io.plansim.internal.sql.clickhouse.Syntax.Select;
import io.plansim.internal.sql.clickhouse.Syntax.Subquery;
import io.plansim.internal.sql.clickhouse.Syntax.Term;
import java.util.List;
import java.util.function.Consumer;

/** Finds the tables of a query without resolving its columns. */
record TableReferences(Consumer<List<String>> named, Consumer<TableFunction> called) {
  void in(Query query, Definitions definitions) {
    if (query instanceof Syntax.With with) {
      Definitions inner = definitions.with(with);
      with.queries().keySet().forEach(name -> inDefinition(inner, name));
      with.terms().forEach(term -> inTerm(term, inner));
      in(with.body(), inner);
    } else if (query instanceof Syntax.SetOperation operation) {
      operation.inputs().forEach(input -> in(input, definitions));
    } else if (query instanceof Select select) {
      if (select.from() != null) {
        select.from().tables().forEach(table -> source(table.source(), definitions));
      }
      select.terms().forEach(term -> inTerm(term, definitions));
    }
  }

  private void inDefinition(Definitions definitions, String name) {
    definitions.query(List.of(name)).ifPresent(found -> in(found.query(), found.definitions()));
  }

  private void inTerm(Term root, Definitions definitions) {
    Syntax.visit(
        root,
        term -> {
          if (term instanceof Subquery subquery) {
            in(subquery.query(), definitions);
          } else if (term instanceof Call call
              && InLowering.isIn(call)
              && call.args().get(1) instanceof Name name
              && definitions.term(name.parts().get(0)).isEmpty()) {
            source(name, definitions);
          }
        });
  }

  private void source(Term source, Definitions definitions) {
    if (source instanceof Subquery subquery) {
      in(subquery.query(), definitions);
    } else if (source instanceof Name name && definitions.query(name.parts()).isEmpty()) {
      named.accept(name.parts());
    } else if (source instanceof Call call && !FromLowering.isNumbers(call)) {
      called.accept(new Constants(definitions).tableFunction(call));
    }
  }
}
