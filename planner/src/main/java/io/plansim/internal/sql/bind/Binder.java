package io.plansim.internal.sql.bind;

import static java.util.Objects.requireNonNull;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.input.Position;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.SqlErrors;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlNode;

/** Binds a parsed query, whichever parser made it. */
public final class Binder {
  private static final Pattern UNKNOWN_COLUMN =
      Pattern.compile("Column '(.*?)' not found in (?:any table|table '(.*?)')(?:;.*)?");
  private static final Pattern UNKNOWN_ALIAS = Pattern.compile("Table '(.*?)' not found.*");
  private static final Pattern AMBIGUOUS = Pattern.compile("Column '(.*)' is ambiguous");
  private static final Pattern UNGROUPED =
      Pattern.compile("Expression '(.*)' is not being grouped");

  private Binder() {}

  public static LogicalQuery bind(
      ParsedQuery query, Dialect dialect, Tables tables, Map<String, Definition> views) {
    Position whole = query.positionOf(query.tree());
    Binding binding = new Binding(whole.source(), dialect, tables);
    try {
      return SqlErrors.withinStack(whole, () -> bind(query, views, binding));
    } catch (CalciteContextException e) {
      Position place = e.getPosLine() > 0 ? whole.source().at(e.getPosColumn() - 1) : whole;
      throw new InputException(
          place, worded(String.valueOf(requireNonNull(e.getCause()).getMessage()), binding), e);
    } catch (InputException e) {
      throw e;
    } catch (RuntimeException | AssertionError e) {
      // Calcite answers some well-formed but unusual queries with an unchecked failure.
      String cause = e instanceof CalciteException ? ": " + e.getMessage() : "";
      throw new InputException(
          whole, "plansim does not model some construct in this query" + cause, e);
    }
  }

  private static LogicalQuery bind(
      ParsedQuery query, Map<String, Definition> views, Binding binding) {
    SqlNode normal = new QueryNormalizer(binding, query, views::get).query(query.tree());
    BindingSchema schema = new BindingSchema(binding);
    Validator validator = new Validator(schema, binding);
    Marker converted = new Converter(validator, schema).convert(validator.validate(normal));
    return new RelLowering(binding).query(converted);
  }

  private static String worded(String message, Binding binding) {
    Matcher column = UNKNOWN_COLUMN.matcher(message);
    if (column.matches()) {
      String where = column.group(2) == null ? "" : " in " + column.group(2);
      List<String> known = binding.columnNames(column.group(2));
      known.remove(column.group(1));
      return "unknown column '"
          + column.group(1)
          + "'"
          + where
          + Nearest.hint(column.group(1), known);
    }
    Matcher alias = UNKNOWN_ALIAS.matcher(message);
    if (alias.matches()) {
      return "nothing in FROM is called '"
          + alias.group(1)
          + "'"
          + Nearest.hint(alias.group(1), binding.aliases());
    }
    Matcher ambiguous = AMBIGUOUS.matcher(message);
    if (ambiguous.matches()) {
      return "several columns are called '"
          + ambiguous.group(1)
          + "'; put its table's name before it";
    }
    Matcher ungrouped = UNGROUPED.matcher(message);
    if (ungrouped.matches()) {
      return "'"
          + ungrouped.group(1)
          + "' is neither in GROUP BY nor inside an aggregate that plansim knows";
    }
    return message;
  }
}
