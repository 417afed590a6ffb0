package io.plansim.internal.engine.yql.bind.expression;

import io.plansim.internal.engine.yql.bind.function.ResultTypes;
import io.plansim.internal.engine.yql.bind.value.Type;
import io.plansim.internal.engine.yql.bind.value.Value;
import io.plansim.internal.engine.yql.logical.Udf;
import io.plansim.internal.engine.yql.syntax.Term;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Units;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The UDFs that a script mentions. */
public final class Udfs {
  private final TermBinder terms;
  private final Map<String, Udf> byName = new TreeMap<>();

  Udfs(TermBinder terms) {
    this.terms = terms;
  }

  public Map<String, Udf> all() {
    return Collections.unmodifiableMap(byName);
  }

  public Value.Callable named(Term.ModuleFunction function) {
    String module =
        function.module().equalsIgnoreCase("DateTime2") ? "DateTime" : function.module();
    String name = module + "::" + function.function();
    if (!module.equalsIgnoreCase("Yql")) {
      byName.putIfAbsent(name, new Udf(name, languageOf(module), 1, 0));
    }
    return new Value.Callable(name, Type.UNKNOWN, List.of());
  }

  private static Udf.Language languageOf(String module) {
    String name = module.toLowerCase(Locale.ROOT);
    if (name.contains("python")) {
      return Udf.Language.PYTHON;
    }
    return switch (name) {
      case "javascript" -> Udf.Language.JAVASCRIPT;
      case "lua" -> Udf.Language.OTHER_SCRIPT;
      default -> Udf.Language.NATIVE;
    };
  }

  boolean isScript(Value.Callable udf) {
    Udf known = byName.get(udf.name());
    return known != null && known.language() != Udf.Language.NATIVE;
  }

  /** Whether calling it gives the function proper: a script's, or one for a pattern. */
  boolean needsConfiguration(Value.Callable udf) {
    return udf.configuration().isEmpty()
        && (isScript(udf) || ResultTypes.isFactory(udf.name().toLowerCase(Locale.ROOT)));
  }

  /** Takes a script's signature, or a pattern, and the {@code cpu} and {@code extraMem} options. */
  Value.Callable configured(
      Value.Callable udf, List<String> names, List<Value> args, Position position) {
    Type result = udf.result();
    double cpu = 1;
    long memory = 0;
    for (int i = 0; i < args.size(); i++) {
      if (args.get(i) instanceof Value.TypeValue signature) {
        result = signature.meant();
      } else if (names.get(i).equalsIgnoreCase("cpu")) {
        cpu = amount(args.get(i), "cpu", position).doubleValue();
      } else if (names.get(i).equalsIgnoreCase("extraMem")) {
        memory = amount(args.get(i), "extraMem", position).longValue();
      }
    }
    String name = udf.name();
    Udf plain = byName.get(name);
    if (plain != null && (cpu != 1 || memory != 0)) {
      name += " (cpu " + Units.decimal(cpu) + ", extraMem " + memory + ")";
      byName.put(name, new Udf(name, plain.language(), cpu, memory));
    }
    return new Value.Callable(name, result, args);
  }

  private BigDecimal amount(Value value, String option, Position position) {
    String text = terms.text(value, position, "a UDF's " + option);
    if (!text.matches("\\d{1,18}(\\.\\d{1,18})?")) {
      throw new InputException(position, "a UDF's " + option + " is a plain number, not " + text);
    }
    return new BigDecimal(text);
  }
}
