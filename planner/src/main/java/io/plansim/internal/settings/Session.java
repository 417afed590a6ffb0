package io.plansim.internal.settings;

import io.plansim.internal.input.Warning;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The settings in force while one script is prepared, with the record of who set what, and the
 * warnings so far. It outlives a rejected query, so that these are still reported.
 */
public final class Session {
  /** One accepted assignment, and the value that it replaced. */
  public record Change(SettingValue before, SettingValue after) {}

  /** One pass that ran, with the query's tree on either side of it, printed on demand. */
  public record Rewrite(String pass, Supplier<String> before, Supplier<String> after) {
    public boolean changedQuery() {
      return !before.get().equals(after.get());
    }
  }

  private final Settings defaults;
  private final List<Rewrite> rewrites = new ArrayList<>();
  private final List<Change> changes = new ArrayList<>();
  private final Set<Warning> warnings = new LinkedHashSet<>();
  private final Set<Doubt> doubts = new LinkedHashSet<>();
  private Settings current;

  public Session(Settings defaults) {
    this.defaults = defaults;
    this.current = defaults;
  }

  /** The values as of now. When preparing ends they are those that deciding starts with. */
  public Settings current() {
    return current;
  }

  /**
   * Applies an assignment to the setting that the engine has matched its name with.
   *
   * @throws BadValue if the value is malformed or out of bounds; nothing changes then
   */
  public void set(Setting setting, Assignment assignment) {
    current = applyTo(current, setting, assignment);
  }

  /** Like {@link #set}, for a scope that the engine keeps itself, such as one cluster's. */
  public Settings applyTo(Settings scope, Setting setting, Assignment assignment) {
    String text = assignment.value();
    SettingValue standard = defaults.own(setting);
    SettingValue after =
        text == null
            ? new SettingValue(setting, standard.code(), standard.text(), assignment.origin())
            : new SettingValue(setting, setting.parse(text), text, assignment.origin());
    Change change = new Change(scope.own(setting), after);
    changes.add(change);
    warnOf(change);
    return scope.with(after);
  }

  private void warnOf(Change change) {
    Setting setting = change.after().setting();
    Origin origin = change.after().origin();
    if (change.before().origin().layer() == Origin.Layer.FLAG
        && origin.layer() == Origin.Layer.SCRIPT) {
      String message = "the script overrides --set " + setting + "=" + change.before().text();
      warn(new Warning("overridden", message, origin.position()));
    }
    setting
        .ignoredBecause()
        .map(reason -> setting + " has no effect in the engine: " + reason)
        .ifPresent(message -> warn(new Warning("no-effect", message, origin.position())));
    setting
        .notModelledBecause()
        .map(reason -> setting + " is not modelled: " + reason)
        .map(message -> new Warning("not-modelled", message, origin.position()))
        .ifPresent(warning -> warn(warning, setting.affects()));
  }

  /**
   * The codes {@code not-modelled}, {@code assumed} and {@code unknown-setting}, which is for a
   * name that the engine does not know, are also a {@link Doubt}.
   */
  public void warn(Warning warning) {
    warn(warning, Affects.NONE);
  }

  /** The same, where the doubt reaches only some parts of the plan. */
  public void warn(Warning warning, Affects... reach) {
    warnings.add(warning);
    Doubt.impliedBy(warning, reach).ifPresent(doubts::add);
  }

  /** Lowers the label of each decision in reach, with no warning. With no part named, of all. */
  public void doubt(String reason, Affects... reach) {
    doubts.add(Doubt.of(reason, reach));
  }

  public List<Doubt> doubts() {
    return List.copyOf(doubts);
  }

  public List<Warning> warnings() {
    return List.copyOf(warnings);
  }

  public List<Change> changes() {
    return List.copyOf(changes);
  }

  public void ran(Rewrite rewrite) {
    rewrites.add(rewrite);
  }

  public List<Rewrite> rewrites() {
    return List.copyOf(rewrites);
  }
}
