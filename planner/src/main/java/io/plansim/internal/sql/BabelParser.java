package io.plansim.internal.sql;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Source;
import io.plansim.internal.sql.bind.ParsedQuery;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** Parses a query with Calcite's Babel grammar. */
final class BabelParser {
  private static final SqlParser.Config KEEPS_CASE =
      SqlParser.config()
          .withParserFactory(SqlBabelParserImpl.FACTORY)
          .withConformance(SqlConformanceEnum.BABEL)
          .withQuoting(Quoting.DOUBLE_QUOTE)
          .withQuotedCasing(Casing.UNCHANGED)
          .withUnquotedCasing(Casing.UNCHANGED)
          .withIdentifierMaxLength(Integer.MAX_VALUE);
  private static final SqlParser.Config FOLDS_CASE = KEEPS_CASE.withUnquotedCasing(Casing.TO_LOWER);

  private BabelParser() {}

  static ParsedQuery parse(Statement statement, BabelText text, Dialect dialect) {
    Source source = statement.position().source();
    String sql = text.text();
    if (sql.isEmpty()) {
      throw syntaxError(statement, statement.position().end());
    }
    SqlParser.Config config =
        dialect.casing() == Dialect.Casing.FOLD_TO_LOWER ? FOLDS_CASE : KEEPS_CASE;
    try {
      return new ParsedQuery(
          SqlParser.create(sql, config).parseStmt(),
          pos ->
              source.span(
                  text.offsetOf(pos.getColumnNum()), text.offsetOf(pos.getEndColumnNum()) + 1),
          name -> text.unmasked(name, dialect));
    } catch (SqlParseException e) {
      if (e.getCause() instanceof StackOverflowError overflow) {
        throw overflow;
      }
      int offset = text.offsetOf(e.getPos() == null ? 1 : Math.max(1, e.getPos().getColumnNum()));
      if (e.getCause() instanceof CalciteException reason) {
        Throwable root = reason.getCause() == null ? reason : reason.getCause();
        throw new InputException(source.at(offset), "syntax error: " + root.getMessage(), e);
      }
      boolean atEnd = String.valueOf(e.getMessage()).startsWith("Encountered \"<EOF>\"");
      throw syntaxError(statement, atEnd ? statement.position().end() : offset);
    }
  }

  private static InputException syntaxError(Statement statement, int offset) {
    for (Token token : statement.tokens()) {
      if (token.end() > offset) {
        Position place = statement.positionOf(token);
        String cure = place.text().startsWith("`") ? "; quote a name with double quotes" : "";
        return new InputException(
            place, "syntax error at or just after '" + place.text() + "'" + cure);
      }
    }
    return new InputException(
        statement.position().source().at(offset), "syntax error: the statement ends too soon");
  }
}
