package io.plansim.internal.sql.resolve;

import io.plansim.internal.input.Source;
import io.plansim.internal.input.Warning;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.syntax.QueryParser;
import io.plansim.internal.sql.syntax.SqlCursor;
import io.plansim.internal.sql.syntax.Syntax.Query;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Parses the SQL that a catalog holds: the queries of views and the expressions of columns. */
final class StoredSql {
  private final Dialect dialect;
  private final Consumer<Warning> warnings;
  private final Map<String, Query> queries = new HashMap<>();
  private final Map<String, Term> terms = new HashMap<>();

  StoredSql(Dialect dialect, Consumer<Warning> warnings) {
    this.dialect = dialect;
    this.warnings = warnings;
  }

  Query query(String view, String text) {
    return queries.computeIfAbsent(
        text, unused -> parsed("the view " + view, text, QueryParser::query));
  }

  Term term(String column, String text) {
    return terms.computeIfAbsent(
        text, unused -> parsed("the column " + column, text, QueryParser::term));
  }

  private <T> T parsed(String name, String text, Function<QueryParser, T> part) {
    SqlCursor in = new SqlCursor(dialect.tokens(Source.of(name, text)), dialect, warnings);
    T parsed = part.apply(new QueryParser(in));
    in.accept(";");
    if (!in.atEnd()) {
      throw in.expected("the end of " + name);
    }
    return parsed;
  }
}
