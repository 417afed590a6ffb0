package io.plansim.internal.sql.standard;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.logical.Insert;
import io.plansim.internal.sql.Dialect;
import io.plansim.internal.sql.Statement;
import io.plansim.internal.sql.syntax.QueryParser;
import io.plansim.internal.sql.syntax.SqlCursor;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Name;
import io.plansim.internal.sql.syntax.Syntax.Query;
import io.plansim.internal.token.Token;
import java.util.List;
import java.util.Set;

/** Reads one statement: what stands before its query, and then the query. */
final class StatementParser {
  private static final Set<String> EXPLAIN_WORDS = Set.of("GLOBAL", "ANALYZE", "VERBOSE");
  private static final Set<String> CREATE_WORDS =
      Set.of("OR", "REPLACE", "TEMP", "TEMPORARY", "EXTERNAL");

  private final SqlCursor in;

  StatementParser(Statement statement, Dialect dialect) {
    this.in = new SqlCursor(statement.tokens(), dialect);
  }

  Parsed statement() {
    if (in.accept("EXPLAIN")) {
      skip(EXPLAIN_WORDS);
    }
    Token first = in.peek();
    if (in.atQuery()) {
      return new Parsed.Plan(query(), null);
    } else if (in.accept("INSERT")) {
      return insert();
    } else if (in.accept("CREATE")) {
      return create(first);
    } else if (in.accept("DROP", "VIEW")) {
      in.accept("IF", "EXISTS");
      return new Parsed.Drop(in.dottedName("a view's name").last());
    }
    throw notAQuery(first);
  }

  private Query query() {
    Query query = new QueryParser(in).query();
    if (!in.atEnd()) {
      throw in.expected("the end of the statement");
    }
    return query;
  }

  private Parsed insert() {
    Insert.Mode mode = in.accept("OVERWRITE") ? Insert.Mode.OVERWRITE : Insert.Mode.APPEND;
    in.accept("INTO");
    in.accept("TABLE");
    boolean toFiles = in.peek(1).kind() == Token.Kind.STRING && in.accept("LOCATION");
    List<String> name =
        toFiles ? List.of(in.next().text()) : in.dottedName("a table's name").parts();
    while (toFiles && !in.atEnd() && !in.at("SELECT")) {
      in.next();
    }
    Parsed.Target target = new Parsed.Target(mode, name, columnList(), List.of());
    return new Parsed.Plan(query(), target);
  }

  private Parsed create(Token first) {
    skip(CREATE_WORDS);
    String kind = in.acceptOneOf("VIEW", "TABLE");
    if (kind.isEmpty()) {
      throw notAQuery(first);
    }
    in.accept("IF", "NOT", "EXISTS");
    Name name = in.dottedName("a table's name");
    List<String> columns = columnList();
    List<String> partitionedBy = List.of();
    while (!in.accept("AS")) {
      if (in.atEnd()) {
        throw new InputException(
            first.at(),
            "this CREATE has no query to plan; describe tables in the catalog, which 'plansim import ddl' can write");
      } else if (in.next().key().startsWith("PARTITION")) {
        skip(Set.of("BY", "COLUMN"));
        partitionedBy = columnList();
      }
    }
    return kind.equals("VIEW")
        ? new Parsed.CreateView(new Syntax.NamedQuery(name.at(), name.last(), columns, query()))
        : new Parsed.Plan(
            query(), new Parsed.Target(Insert.Mode.CREATE, name.parts(), columns, partitionedBy));
  }

  /** The first name of each item in parentheses; none if a query or no list follows. */
  private List<String> columnList() {
    return in.atQuery() || !in.accept("(") ? List.of() : in.listUntil(")", this::column);
  }

  private String column() {
    String name = in.name("a column");
    while (!in.at(",") && !in.at(")") && !in.atEnd()) {
      in.next();
      in.skipBrackets();
    }
    return name;
  }

  private static InputException notAQuery(Token first) {
    return new InputException(
        first.at(),
        "plansim plans SELECT, INSERT, CREATE TABLE AS and CREATE VIEW, not a statement that starts with '"
            + first.text()
            + "'"
            + Nearest.hint(first.text(), List.of("SELECT", "INSERT", "CREATE")));
  }

  private void skip(Set<String> words) {
    while (in.peek().isWordIn(words)) {
      in.next();
    }
  }
}
