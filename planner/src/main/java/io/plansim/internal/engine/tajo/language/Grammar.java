package io.plansim.internal.engine.tajo.language;

import io.plansim.internal.engine.tajo.settings.Errors;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Warning;
import io.plansim.internal.logical.Block;
import io.plansim.internal.logical.LogicalQuery;
import io.plansim.internal.sql.SqlErrors;
import io.plansim.internal.sql.StatementText;
import io.plansim.internal.token.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Standard SQL that Tajo's grammar lacks or misreads, and that leaves no trace in the bound tree. A
 * form that can be respelled with no change of plan gets a warning, and the plan of that spelling.
 */
public final class Grammar {
  /** {@code shape} matches the outline of a statement: its tokens, with a space on each side. */
  private record Form(Pattern shape, String what) {
    Form(String shape, String what) {
      this(Pattern.compile(" " + shape), what);
    }
  }

  private static final String COLUMN = "[^ (),]++ (?:\\. \\S++ ){0,2}+";

  private static final List<Form> REFUSED =
      List.of(
          new Form("FILTER \\( WHERE ", "FILTER; put a CASE in the call"),
          new Form("ESCAPE ' ", "ESCAPE"),
          new Form("IS (NOT )?DISTINCT FROM ", "IS DISTINCT FROM"),
          new Form("IN \\( \\( (- )?['0] , ", "IN with rows of several values"),
          new Form(
              "COUNT \\( DISTINCT " + COLUMN + ", ", "count(DISTINCT ...) of several columns"));

  private static final List<Form> MISREAD =
      List.of(
          new Form("USING \\( ", "JOIN ... USING, which Tajo plans as a cross join; write ON"),
          new Form(
              "NOT (\\( )?" + COLUMN + "(NOT )?IN \\( SELECT ",
              "NOT before an IN subquery, which Tajo drops; write NOT IN"));

  private static final List<Form> RESPELLED =
      List.of(
          new Form(
              "INTERVAL ((- )?0 |' (YEAR|MONTH|DAY|HOUR|MINUTE|SECOND) )",
              "INTERVAL '3 days', with the unit inside the quotes"),
          new Form(
              "(GROUP|ORDER) BY (" + COLUMN + "(ASC |DESC )?, ){0,20}+0 (?![-+*/] )",
              "a column's name, not its number"),
          new Form("FETCH (FIRST|NEXT) ", "LIMIT, not FETCH"),
          new Form("LIMIT ALL ", "no LIMIT, not LIMIT ALL"),
          new Form("GROUP BY \\( \\) ", "no GROUP BY, not an empty one"),
          new Form("SUBSTRING \\( " + COLUMN + "FROM ", "substr(text, start, length)"),
          new Form("NULLIF \\( ", "CASE, not NULLIF"),
          new Form("= (ANY|SOME) \\( ", "IN, not = ANY"),
          new Form("WINDOW \\S++ AS \\( ", "the window inside OVER (...), not a named one"),
          new Form(
              "FROM \\( (?!SELECT )"
                  + COLUMN
                  + "(AS )?(\\S++ )?(LEFT|RIGHT|FULL|INNER|CROSS|JOIN) ",
              "a join without parentheses around it"));

  private final StatementText statement;
  private final String outline;

  public Grammar(StatementText statement) {
    this.statement = statement;
    this.outline =
        statement.tokens().stream().map(Grammar::outline).collect(Collectors.joining("", " ", ""));
  }

  private static String outline(Token token) {
    return switch (token.kind()) {
      case STRING -> "' ";
      case NUMBER -> "0 ";
      case QUOTED_NAME -> "\" ";
      default -> token.text().toUpperCase(Locale.ROOT) + " ";
    };
  }

  /** {@code query} is the statement, bound. */
  public void check(LogicalQuery query, Consumer<Warning> warnings) {
    for (Form form : REFUSED) {
      find(form)
          .ifPresent(
              place -> {
                throw Errors.unsupported(form.what(), place);
              });
    }
    for (Form form : MISREAD) {
      find(form)
          .ifPresent(
              place -> {
                throw SqlErrors.notModelled(place, form.what());
              });
    }
    List<Form> respelled = new ArrayList<>(RESPELLED);
    for (Block block : query.root().all(Block.class)) {
      if (block.role() == Block.Role.DERIVED && block.alias().isEmpty()) {
        warnings.accept(respelling("an alias after each derived table", block.position()));
      } else if (block.role() == Block.Role.DERIVED) {
        String alias = Pattern.quote(block.alias().toUpperCase(Locale.ROOT));
        respelled.add(
            new Form(
                "\\) (AS )?" + alias + " \\( ",
                "AS in the select list, not a list of columns after the alias"));
      }
    }
    respelled.forEach(
        form -> find(form).ifPresent(place -> warnings.accept(respelling(form.what(), place))));
  }

  private static Warning respelling(String spelling, Position place) {
    return new Warning(
        "dialect",
        "Tajo fails on this as it is written. The plan is that of its own spelling: " + spelling,
        place);
  }

  private Optional<Position> find(Form form) {
    Matcher match = form.shape().matcher(outline);
    if (!match.find()) {
      return Optional.empty();
    }
    long index = outline.chars().limit(match.start()).filter(sign -> sign == ' ').count();
    return Optional.of(statement.token((int) index).at());
  }
}
