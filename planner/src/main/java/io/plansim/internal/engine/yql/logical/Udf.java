package io.plansim.internal.engine.yql.logical;

/**
 * A function from a module or a script, which travels to each job that calls it.
 *
 * @param name as in {@link Expr.Call#name}, such as {@code Re2::Match}; unique in its script
 * @param cpu its own {@code cpu} option, else 1
 * @param extraMemoryBytes its own {@code extraMem} option, else 0
 */
public record Udf(String name, Language language, double cpu, long extraMemoryBytes) {
  /** What a UDF is written in; all but {@link #NATIVE} are script UDFs. */
  public enum Language {
    NATIVE,
    PYTHON,
    JAVASCRIPT,
    OTHER_SCRIPT
  }

  /** The part of the name before {@code ::}, such as {@code Geo}. */
  public String module() {
    return name.substring(0, name.indexOf("::"));
  }
}
