package io.plansim.internal.engine.yql.bind;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.input.Limit;
import io.plansim.internal.input.Position;
import io.plansim.internal.input.Warning;
import io.plansim.internal.number.Saturating;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state of binding one script: the parts of the binder, and the limits that they share. */
final class Binding {
  private static final Limit DEPTH =
      new Limit("levels of expressions, subqueries and $names inside one another", 600);
  private static final Limit STEPS =
      new Limit("steps in expanding a script's $names, lambdas, templates and loops", 3_000_000);
  private static final Limit COLUMNS = new Limit("columns in all queries of a script", 500_000);

  private final Set<Warning> warnings = new LinkedHashSet<>();
  private final List<Slot> slots = new ArrayList<>();
  private final BitSet padded = new BitSet();
  private final Scalars scalars = new Scalars(this);
  private final Columns columns = new Columns(this);
  private final Expressions expressions = new Expressions(this);
  private final Calls calls = new Calls(this);
  private final Udfs udfs = new Udfs(this);
  private final Relations relations = new Relations(this);
  private final Queries queries = new Queries(this);
  private final LanguagePragmas pragmas = new LanguagePragmas(this);
  private final Tables tables;
  private final Parameters parameters;
  private @Nullable Position firstComma;
  private int depth;
  private long steps;

  /** With no catalog, every table exists and has any column. */
  Binding(@Nullable Catalog catalog, Map<String, String> parameterValues) {
    tables = new Tables(this, catalog);
    parameters = new Parameters(this, parameterValues);
  }

  Scalars scalars() {
    return scalars;
  }

  Columns columns() {
    return columns;
  }

  Expressions expressions() {
    return expressions;
  }

  Calls calls() {
    return calls;
  }

  Udfs udfs() {
    return udfs;
  }

  Relations relations() {
    return relations;
  }

  Queries queries() {
    return queries;
  }

  LanguagePragmas pragmas() {
    return pragmas;
  }

  Tables tables() {
    return tables;
  }

  Parameters parameters() {
    return parameters;
  }

  void enter(Position position) {
    DEPTH.check(++depth, position);
    spend(1, position);
  }

  void leave() {
    depth--;
  }

  void spend(long count, Position position) {
    steps = Saturating.add(steps, count);
    STEPS.check(steps, position);
  }

  Slot newSlot(String name, Type type, boolean hidden, Position position) {
    COLUMNS.check(slots.size() + 1L, position);
    Slot slot = new Slot(slots.size(), name, type, hidden);
    slots.add(slot);
    return slot;
  }

  Slot slot(int number) {
    return slots.get(number);
  }

  /** The slot as it is after an outer join that may fill it with NULL. */
  Slot pad(Slot slot) {
    padded.set(slot.number());
    return slot.asNullable();
  }

  boolean isPadded(Slot slot) {
    return padded.get(slot.number());
  }

  void sawComma(Position position) {
    if (firstComma == null) {
      firstComma = position;
    }
  }

  Optional<Position> firstComma() {
    return Optional.ofNullable(firstComma);
  }

  void warn(String code, String message, @Nullable Position position) {
    warnings.add(new Warning(code, message, position));
  }

  List<Warning> warnings() {
    return List.copyOf(warnings);
  }
}
