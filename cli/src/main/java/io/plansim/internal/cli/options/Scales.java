package io.plansim.internal.cli.options;

import io.plansim.internal.document.Quantities;
import io.plansim.internal.estimate.Sizes;
import java.util.List;

/** The values of a flag that takes {@code [TABLE=]FACTOR}. */
public final class Scales {
  private Scales() {}

  public static Sizes applied(String flag, List<String> scales, Sizes base) {
    Sizes sizes = base;
    for (String text : scales) {
      int equals = text.lastIndexOf('=');
      String number = text.substring(equals + 1).strip().replaceFirst("[xX]$", "");
      double factor = Quantities.number(number, flag, null);
      sizes =
          equals < 0
              ? sizes.scaled(factor)
              : sizes.scaled(text.substring(0, equals).strip(), factor);
    }
    return sizes;
  }
}
