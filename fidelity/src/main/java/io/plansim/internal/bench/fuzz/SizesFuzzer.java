package io.plansim.internal.bench.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.plansim.internal.document.Quantities;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.input.InputException;
import io.plansim.internal.settings.BadValue;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.simulate.Engines;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;

/** Sizes and counts, as a catalog and as each engine's settings spell them. */
public final class SizesFuzzer {
  /** One setting for each way to spell a number. */
  private static final Collection<Setting> SPELLINGS = spellings();

  private SizesFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    String text = new String(data, UTF_8);
    inRange(() -> (double) Quantities.bytes(text, "bytes", null), Long.MAX_VALUE);
    inRange(() -> (double) Quantities.count(text, "rows", null), Long.MAX_VALUE);
    inRange(() -> Quantities.number(text, "scale", null), Long.MAX_VALUE);
    inRange(() -> Quantities.share(text, "share", null), 1);
    SPELLINGS.forEach(setting -> readsBack(setting, text));
  }

  private static void inRange(DoubleSupplier reader, long most) {
    try {
      double value = reader.getAsDouble();
      if (!(value >= 0 && value <= (double) most)) {
        throw new AssertionError(value + " is out of range");
      }
    } catch (InputException refusal) {
      // That is the right answer to bad input.
    }
  }

  private static void readsBack(Setting setting, String text) {
    long code;
    try {
      code = setting.parse(text);
    } catch (BadValue refusal) {
      return;
    }
    if (setting.parse(setting.format(code)) != code) {
      throw new AssertionError(setting + " = " + text + " prints as " + setting.format(code));
    }
  }

  private static Collection<Setting> spellings() {
    Map<String, Setting> byType = new TreeMap<>();
    for (Engine engine : Engines.all()) {
      for (Setting setting : engine.settings().all()) {
        if (setting instanceof Setting.Whole || setting instanceof Setting.Ratio) {
          byType.putIfAbsent(engine.name() + " " + setting.type(), setting);
        }
      }
    }
    return byType.values();
  }
}
