package io.plansim.internal.engine.yql.syntax;

import io.plansim.internal.input.Position;
import java.util.List;
import java.util.Optional;

/** A FROM clause: its first input, and the joins that follow in written order. */
public record From(Input first, List<Join> joins) {

  /**
   * One source with what is attached to it.
   *
   * @param alias empty if it has none
   * @param columnNames those of {@code AS t(a, b)}
   */
  public record Input(
      Position position,
      boolean any,
      Relation relation,
      String alias,
      List<String> columnNames,
      Optional<Sample> sample,
      Optional<Flatten> flatten) {}

  /**
   * A table, a table function, a {@code $name} or a subquery.
   *
   * @param value a {@link Term.Name} for a path, else a call, variable or nested query
   * @param temporary whether {@code @} precedes it
   * @param hints what follows WITH or VIEW, named in upper case
   */
  public record Relation(
      Position position,
      Optional<Term> cluster,
      Term value,
      boolean temporary,
      List<Term.Item> hints) {}

  /** TABLESAMPLE gives a percentage, SAMPLE a fraction. */
  public record Sample(Term amount, boolean percent, boolean system) {}

  /**
   * FLATTEN BY, or FLATTEN COLUMNS if it has no items.
   *
   * @param mode LIST, DICT, OPTIONAL or empty
   */
  public record Flatten(Position position, String mode, List<Term.Item> items) {}

  /**
   * One JOIN.
   *
   * @param kind such as {@code LEFT_SEMI}; {@code COMMA} for a comma
   */
  public record Join(
      Position position,
      String kind,
      List<String> hints,
      Input input,
      Optional<Term> on,
      List<Term> using) {}
}
