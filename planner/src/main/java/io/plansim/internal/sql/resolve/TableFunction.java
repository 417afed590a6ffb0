package io.plansim.internal.sql.resolve;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.number.Units;
import io.plansim.internal.sql.SqlErrors;
import java.util.List;

/**
 * A call in FROM, such as {@code concatYtTables('//a', '//b')}.
 *
 * @param args each a {@code String}, a {@code BigDecimal} or a nested {@code TableFunction}
 */
public record TableFunction(String name, List<Object> args, Position at) {
  /** The arguments, of which there must be this many, all strings. */
  public List<String> strings(int least, int most) {
    if (args.size() < least || args.size() > most) {
      throw new InputException(at, name + " cannot take " + Units.count(args.size(), "argument"));
    }
    if (!args.stream().allMatch(String.class::isInstance)) {
      throw new InputException(at, "the arguments of " + name + " must be strings");
    }
    return args.stream().map(String.class::cast).toList();
  }

  public InputException notModelled() {
    return SqlErrors.notModelled(at, "the table function " + name);
  }
}
