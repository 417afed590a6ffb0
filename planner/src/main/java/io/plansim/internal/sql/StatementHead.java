package io.plansim.internal.sql;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What stands before a statement's query. Engines spell this part in ways that Calcite's grammar
 * lacks, so it is read from the tokens.
 *
 * @param name the parts of the target's or view's name
 * @param queryStart the place of the query's first token
 */
record StatementHead(
    Action action,
    List<String> name,
    List<String> columns,
    List<String> partitionedBy,
    int queryStart) {

  private static final Set<String> QUERY_STARTS = Set.of("SELECT", "WITH", "VALUES", "FROM", "(");
  private static final Set<String> EXPLAIN_WORDS =
      Set.of("EXPLAIN", "GLOBAL", "ANALYZE", "VERBOSE");
  private static final Set<String> CREATE_WORDS =
      Set.of("OR", "REPLACE", "TEMP", "TEMPORARY", "EXTERNAL");
  private static final Set<String> CONDITION_WORDS = Set.of("IF", "NOT", "EXISTS");

  enum Action {
    QUERY,
    APPEND,
    OVERWRITE,
    CREATE_TABLE,
    CREATE_VIEW,
    DROP_VIEW
  }

  static StatementHead of(Statement statement, Dialect dialect) {
    return new Reader(statement, dialect).head();
  }

  private static final class Reader {
    private final Statement statement;
    private final Dialect dialect;
    private int at;

    Reader(Statement statement, Dialect dialect) {
      this.statement = statement;
      this.dialect = dialect;
    }

    StatementHead head() {
      if (statement.startsWith("EXPLAIN")) {
        skip(EXPLAIN_WORDS);
      }
      Token first = next();
      if (first.isIn(QUERY_STARTS)) {
        return new StatementHead(Action.QUERY, List.of(), List.of(), List.of(), at);
      }
      if (take("INSERT")) {
        return insert();
      }
      if (take("CREATE")) {
        return create(first);
      }
      if (take("DROP") && take("VIEW")) {
        skip(CONDITION_WORDS);
        return new StatementHead(Action.DROP_VIEW, name(), List.of(), List.of(), at);
      }
      throw notAQuery(first);
    }

    private StatementHead insert() {
      Action action = take("OVERWRITE") ? Action.OVERWRITE : Action.APPEND;
      take("INTO");
      take("TABLE");
      if (next().is("LOCATION") && statement.token(at + 1).kind() == Token.Kind.STRING) {
        List<String> location = List.of(statement.token(at + 1).value());
        while (next().kind() != Token.Kind.END && !next().is("SELECT")) {
          at++;
        }
        return new StatementHead(action, location, List.of(), List.of(), at);
      }
      List<String> name = name();
      List<String> columns = columnList();
      return new StatementHead(action, name, columns, List.of(), at);
    }

    private StatementHead create(Token first) {
      skip(CREATE_WORDS);
      boolean isView = take("VIEW");
      if (!isView && !take("TABLE")) {
        throw notAQuery(first);
      }
      skip(CONDITION_WORDS);
      List<String> name = name();
      List<String> columns = columnList();
      List<String> partitionedBy = List.of();
      while (!take("AS")) {
        if (next().kind() == Token.Kind.END) {
          throw new InputException(
              statement.positionOf(first),
              "this CREATE has no query to plan; describe tables in the catalog, which"
                  + " 'plansim import ddl' can write");
        } else if (take("PARTITION") || take("PARTITIONED")) {
          skip(Set.of("BY", "COLUMN"));
          partitionedBy = columnList();
        } else {
          at++;
        }
      }
      Action action = isView ? Action.CREATE_VIEW : Action.CREATE_TABLE;
      return new StatementHead(action, name, columns, partitionedBy, at);
    }

    private List<String> name() {
      List<String> parts = new ArrayList<>();
      do {
        if (!next().isName()) {
          throw new InputException(statement.positionOf(next()), "a table's name is missing here");
        }
        parts.add(dialect.name(statement.token(at++)));
      } while (take("."));
      return parts;
    }

    /** The first name of each item in parentheses; none if a query or no list follows. */
    private List<String> columnList() {
      List<String> names = new ArrayList<>();
      if (!next().is("(") || statement.token(at + 1).isIn(QUERY_STARTS)) {
        return names;
      }
      int depth = 0;
      do {
        Token token = statement.token(at++);
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (depth == 1 && (token.is("(") || token.is(",")) && next().isName()) {
          names.add(dialect.name(next()));
        }
      } while (depth > 0 && next().kind() != Token.Kind.END);
      return names;
    }

    private InputException notAQuery(Token first) {
      return new InputException(
          statement.positionOf(first),
          "plansim plans SELECT, INSERT, CREATE TABLE AS and CREATE VIEW, not a statement that"
              + " starts with '"
              + first.value()
              + "'"
              + Nearest.hint(first.value(), List.of("SELECT", "INSERT", "CREATE")));
    }

    private Token next() {
      return statement.token(at);
    }

    private boolean take(String word) {
      boolean found = next().is(word);
      at += found ? 1 : 0;
      return found;
    }

    private void skip(Set<String> words) {
      while (next().isIn(words)) {
        at++;
      }
    }
  }
}
