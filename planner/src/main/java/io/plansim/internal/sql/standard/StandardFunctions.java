package io.plansim.internal.sql.standard;

import io.plansim.internal.expr.Op;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.resolve.FunctionNames;
import io.plansim.internal.sql.resolve.Vocabulary;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Call;
import io.plansim.internal.sql.syntax.Syntax.Constant;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The functions of Tajo, DuckDB and DataFusion. The rules know them by names in upper case. */
record StandardFunctions(Dialect.Product product) implements Vocabulary {
  private static final Set<String> NILADIC =
      Set.of(
          "CURRENT_DATE",
          "CURRENT_TIME",
          "CURRENT_TIMESTAMP",
          "LOCALTIME",
          "LOCALTIMESTAMP",
          "CURRENT_USER",
          "CURRENT_CATALOG",
          "CURRENT_SCHEMA");

  /** DuckDB's columns that no table lists. */
  private static final Set<String> VIRTUAL_COLUMNS = Set.of("ROWID", "FILENAME", "FILE_ROW_NUMBER");

  private static final Map<String, String> RENAMED =
      Map.of(
          Syntax.TUPLE,
          "ROW",
          Syntax.ARRAY_ELEMENT,
          "ITEM",
          Syntax.TUPLE_ELEMENT,
          "STRUCT_EXTRACT",
          Syntax.MATCH,
          "REGEXP_MATCHES");

  @Override
  public Call canonical(Call call) {
    List<Term> args = call.args();
    if (call.op() == Op.CAST) {
      // Unlike ClickHouse's, this int8 counts bytes.
      return Vocabulary.cast(
          call.at(),
          args.get(0),
          call.function().equalsIgnoreCase("int8") ? "bigint" : call.function());
    } else if (call.op() != Op.FUNCTION) {
      return call;
    } else if (call.function().equals(Syntax.EXTRACT)) {
      return new Call(call.at(), String.valueOf(((Constant) args.get(0)).value()), args.get(1));
    }
    String name = RENAMED.getOrDefault(call.function(), call.function()).toUpperCase(Locale.ROOT);
    if ((name.equals("COALESCE") && !args.isEmpty())
        || (name.equals("IFNULL") && args.size() == 2 && product == Dialect.Product.DUCKDB)) {
      return new Call(call.at(), Op.COALESCE, args);
    }
    return name.equals("IF") && args.size() == 3
        ? new Call(call.at(), Op.CASE, args)
        : new Call(call.at(), name, args);
  }

  @Override
  public boolean isAggregate(String function) {
    return FunctionNames.of(product).hasAggregate(function);
  }

  @Override
  public boolean isScalar(String function) {
    return FunctionNames.of(product).hasScalar(RENAMED.getOrDefault(function, function));
  }

  @Override
  public boolean isNiladic(String word) {
    return NILADIC.contains(word)
        || (product == Dialect.Product.DUCKDB && VIRTUAL_COLUMNS.contains(word));
  }
}
