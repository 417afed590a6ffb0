package io.plansim.internal.plan;

import io.plansim.internal.settings.SettingValue;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/** One thing that a rule found on its way to a decision. */
public sealed interface Finding {
  /** The finding as a phrase. */
  String text();

  /** The setting involved, with its value and origin. */
  default @Nullable SettingValue setting() {
    return null;
  }

  /**
   * A value against its bound.
   *
   * @param detail how the measured value comes about; or empty
   */
  record Compared(
      Comparison comparison,
      String label,
      double measured,
      String boundLabel,
      double bound,
      boolean held,
      @Override @Nullable SettingValue setting,
      String detail)
      implements Finding {

    @Override
    public String text() {
      return text(comparison.measure()::formatInFull);
    }

    /** For the edge of a flip, where the two sides always differ only in their last digits. */
    public String roughText() {
      return text(comparison.measure()::format);
    }

    private String text(DoubleFunction<String> finer) {
      Measure measure = comparison.measure();
      boolean lookAlike =
          measured != bound && measure.format(measured).equals(measure.format(bound));
      String value = lookAlike ? finer.apply(measured) : measure.format(measured);
      String limit = lookAlike ? finer.apply(bound) : measure.format(bound);
      if (lookAlike && value.equals(limit)) {
        value = (measured < bound ? "just under " : "just over ") + value;
      }
      return (label + " " + value).strip()
          + (detail.isEmpty() ? "" : " (" + detail + ")")
          + " "
          + comparison.relation().symbol(held)
          + " "
          + boundText(limit);
    }

    private String boundText(String limit) {
      if (setting == null) {
        return (boundLabel + " " + limit).strip();
      }
      if (boundLabel.isEmpty()) {
        return setting.setting().shortName() + " " + limit + " (" + setting.origin() + ")";
      }
      return boundLabel
          + " "
          + limit
          + ", from "
          + setting.setting().shortName()
          + " "
          + setting.readable()
          + " ("
          + setting.origin()
          + ")";
    }

    public Compared withDetail(String how) {
      return new Compared(comparison, label, measured, boundLabel, bound, held, setting, how);
    }
  }

  /** The outcome of a {@link Condition}; {@code cure} is empty if it held or has none. */
  record Checked(Condition condition, @Override String text, boolean held, String cure)
      implements Finding {}

  /** A flag or choice that steered the rule. */
  record Switched(@Override SettingValue setting) implements Finding {
    @Override
    public String text() {
      String value = setting.isSet() ? setting.text() : "unset";
      return setting.setting().shortName() + " is " + value + " (" + setting.origin() + ")";
    }
  }

  /** A remark that no test produced, such as how a count was worked out. */
  record Remark(@Override String text, @Override @Nullable SettingValue setting)
      implements Finding {}
}
