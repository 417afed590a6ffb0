package io.plansim.internal.sql.standard;

import io.plansim.internal.catalog.Column;
import io.plansim.internal.logical.Insert;
import io.plansim.internal.sql.resolve.ScriptDeclarations;
import io.plansim.internal.sql.syntax.Syntax;
import io.plansim.internal.sql.syntax.Syntax.Name;
import io.plansim.internal.sql.syntax.Syntax.Query;
import io.plansim.internal.sql.syntax.Syntax.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed statement. */
sealed interface Parsed {
  /** A query, and the table that it is written to. */
  record Plan(Query query, @Nullable Target target) implements Parsed {}

  /** {@code isFile} says that the name is a path, as after COPY. */
  record Target(
      Insert.Mode mode,
      List<String> name,
      boolean isFile,
      List<String> columns,
      List<String> partitionedBy) {}

  record CreateView(Syntax.NamedQuery view) implements Parsed {}

  /** A table with no rows yet. */
  record CreateTable(Name name, List<Column> columns) implements Parsed {}

  record CreateMacro(String name, ScriptDeclarations.Macro macro) implements Parsed {}

  record SetVariable(String name, Term value) implements Parsed {}

  /** Of a view or a table. */
  record Drop(String name) implements Parsed {}

  /** A statement that changes no plan, such as LOAD or BEGIN. */
  record Idle() implements Parsed {}
}
