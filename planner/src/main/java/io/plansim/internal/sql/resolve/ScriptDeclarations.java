package io.plansim.internal.sql.resolve;

import io.plansim.internal.input.InputException;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Aliased;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Lambda;
import io.plansim.internal.sql.syntax.Syntax.Name;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a script has declared before a statement. Names are keys of the dialect.
 *
 * @param parameters the values of ClickHouse's query parameters and of DuckDB's variables
 */
public record ScriptDeclarations(
    Collection<Syntax.NamedQuery> views, Map<String, Macro> macros, Map<String, Term> parameters) {

  /**
   * DuckDB's CREATE MACRO.
   *
   * @param parameters each a name, or an alias of its default value
   * @param body a subquery, if the macro gives a table
   */
  public record Macro(List<Term> parameters, Term body) {
    static Macro of(Lambda lambda) {
      return new Macro(
          lambda.parameters().stream()
              .<Term>map(name -> new Name(lambda.at(), List.of(name)))
              .toList(),
          lambda.body());
    }

    /** The value of each parameter in a call, by {@code Dialect.key}. */
    Map<String, Term> arguments(Call call, Dialect dialect) {
      Map<String, Term> given = Definitions.namedArguments(call, dialect);
      Map<String, Term> values = new HashMap<>();
      for (int i = 0; i < parameters.size(); i++) {
        Term parameter = parameters.get(i);
        String name =
            dialect.key(
                parameter instanceof Aliased optional
                    ? optional.alias()
                    : ((Name) parameter).last());
        boolean byPlace = i < call.args().size() && !(call.args().get(i) instanceof Aliased);
        Term value =
            byPlace
                ? call.args().get(i)
                : given.getOrDefault(
                    name, parameter instanceof Aliased optional ? optional.term() : null);
        if (value == null) {
          throw new InputException(call.at(), call.function() + " needs a value for " + name);
        }
        values.put(name, value);
      }
      return values;
    }
  }
}
