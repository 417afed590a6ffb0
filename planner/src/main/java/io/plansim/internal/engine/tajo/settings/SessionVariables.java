package io.plansim.internal.engine.tajo.settings;

import io.plansim.internal.engine.Rejection;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import io.plansim.internal.input.Warning;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.BadValue;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.Setting;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Applies assignments as a Tajo session does: a variable over tajo-site.xml over the default. */
public final class SessionVariables {
  private static final Set<String> READ_FROM_SESSION_ONLY =
      Set.of("INNER_HASH_JOIN_SIZE_LIMIT", "OUTER_HASH_JOIN_SIZE_LIMIT", "MAX_OUTPUT_FILE_SIZE");
  private static final Set<String> READ_FROM_SITE_ONLY =
      Set.of("ARITHABORT", "DATE_ORDER", "SESSION_EXPIRY_TIME", "CLI_COLUMNS");
  private static final int EDITS_OF_A_TYPO = 2;

  private final Session session;
  private final Map<Setting, Assignment> siteValues = new HashMap<>();

  public SessionVariables(Session session) {
    this.session = session;
  }

  /** A value from a settings file, a scenario, a flag or a what-if. */
  public void applyFromOutside(Assignment assignment) {
    if (assignment.origin().layer() != Origin.Layer.FILE) {
      set(TajoSettings.ALL.meantBy(assignment.name()), assignment);
    } else if (assignment.name().contains(".")) {
      applySiteKey(assignment);
    } else {
      apply(new SetCommand(assignment, SetCommand.Form.TSQL));
    }
  }

  private void applySiteKey(Assignment assignment) {
    String key = assignment.name();
    Setting setting = TajoSettings.ALL.find(key).orElse(null);
    if (setting == null) {
      // A site file is mostly about other things, so only a near miss is worth a word.
      Nearest.within(EDITS_OF_A_TYPO, key, TajoSettings.siteKeys())
          .ifPresent(
              meant ->
                  warn(
                      "unknown-setting",
                      assignment,
                      "Tajo does not read " + key + "; did you mean " + meant + "?"));
    } else if (READ_FROM_SESSION_ONLY.contains(setting.name())) {
      warn(
          "no-effect",
          assignment,
          key + " has no effect in the engine: set " + setting + " in the session");
    } else {
      siteValues.put(setting, assignment);
      set(setting, assignment);
    }
  }

  /** A command of the script. Tajo takes any name, and keeps those that it does not know. */
  public void apply(SetCommand command) {
    Assignment assignment = command.assignment();
    String name = assignment.name().equalsIgnoreCase("TIMEZONE") ? "TIMEZONE" : assignment.name();
    Setting setting = TajoSettings.ALL.find(name).orElse(null);
    if (setting == null) {
      String hint = Nearest.hint(name, TajoSettings.ALL.names());
      warn(
          "unknown-setting",
          assignment,
          name + " is no variable that plansim knows, so it is ignored" + hint);
    } else if (setting.scope().equals(TajoSettings.SITE)) {
      warn("no-effect", assignment, name + " has no effect in a session: set it in tajo-site.xml");
    } else if (assignment.value() == null) {
      set(setting, siteValues.getOrDefault(setting, assignment));
    } else {
      if (READ_FROM_SITE_ONLY.contains(setting.name())) {
        warn(
            "no-effect",
            assignment,
            setting + " has no effect in a session: Tajo reads only its key in tajo-site.xml");
      }
      if (command.form() == SetCommand.Form.SQL) {
        rejectIfInvalid(setting, assignment);
      }
      set(setting, assignment);
    }
  }

  /** Only the SET statement checks its value. */
  private static void rejectIfInvalid(Setting setting, Assignment assignment) {
    try {
      setting.parse(Objects.requireNonNull(assignment.value()));
    } catch (BadValue e) {
      throw new Rejection(
          Errors.INVALID_SETTING, String.valueOf(e.getMessage()), assignment.origin().position());
    }
  }

  private void set(Setting setting, Assignment assignment) {
    String value = assignment.value();
    if (setting instanceof Setting.Flag
        && value != null
        && !value.equalsIgnoreCase("true")
        && !value.equalsIgnoreCase("false")) {
      warn(
          "odd-value",
          assignment,
          "Tajo reads " + setting + " = '" + value + "' as false; only 'true' is true");
    }
    try {
      session.set(setting, assignment);
    } catch (BadValue e) {
      String unit = setting.unitSize() > 1 ? " (in " + setting.unit() + ", with no suffix)" : "";
      throw new InputException(assignment.origin().position(), e.getMessage() + unit, e);
    }
  }

  private void warn(String code, Assignment about, String message) {
    session.warn(new Warning(code, message, about.origin().position()));
  }
}
