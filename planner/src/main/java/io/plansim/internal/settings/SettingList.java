package io.plansim.internal.settings;

import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Nearest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/**
 * All settings of one engine. It is filled while the declaring classes initialise, so an engine
 * that spreads them over several classes must initialise them all before it hands the list out.
 */
public final class SettingList {
  /** The name of the defaults that the engine ships with. */
  public static final String SHIPPED = "shipped";

  private final UnaryOperator<String> canonicalName;
  private final List<Setting> settings = new ArrayList<>();
  private final Map<String, Setting> byName = new HashMap<>();
  private final Map<String, Settings> defaultsByName = new ConcurrentHashMap<>();

  /** Names that {@code canonicalName} maps to the same text are the same setting. */
  public SettingList(UnaryOperator<String> canonicalName) {
    this.canonicalName = canonicalName;
  }

  public Declaration declare(String name) {
    return new Declaration(this, name);
  }

  /** Lets another name, such as a configuration file's key, find a setting too. */
  public void alias(String name, Setting setting) {
    byName.put(canonicalName.apply(name), setting);
  }

  <S extends Setting> S add(S setting) {
    if (byName.putIfAbsent(canonicalName.apply(setting.name()), setting) != null) {
      throw new IllegalStateException("declared twice: " + setting.name());
    }
    settings.add(setting);
    return setting;
  }

  public List<Setting> all() {
    return Collections.unmodifiableList(settings);
  }

  public int size() {
    return settings.size();
  }

  public List<String> names() {
    return settings.stream().map(Setting::name).toList();
  }

  public Optional<Setting> find(String name) {
    return Optional.ofNullable(byName.get(canonicalName.apply(name)));
  }

  /**
   * The setting that a user means by a name in a flag: also in another case, or by the last parts
   * of its dotted name if only one setting ends so.
   */
  public Setting meantBy(String name) {
    Optional<Setting> exact = find(name);
    if (exact.isPresent()) {
      return exact.get();
    }
    List<Setting> matches = settings.stream().filter(s -> endsIn(s.name(), name)).toList();
    if (matches.size() == 1) {
      return matches.get(0);
    }
    throw new InputException(
        matches.isEmpty()
            ? "no setting is named " + name + Nearest.hint(name, names())
            : name + " could mean any of " + matches);
  }

  private static boolean endsIn(String full, String tail) {
    int start = full.length() - tail.length();
    return full.regionMatches(true, start, tail, 0, tail.length())
        && (start == 0 || full.charAt(start - 1) == '.');
  }

  public Settings defaults() {
    return defaults(SHIPPED);
  }

  public Settings defaults(String name) {
    return defaultsByName.computeIfAbsent(name, this::buildDefaults);
  }

  private Settings buildDefaults(String name) {
    Set<String> known = new TreeSet<>(Set.of(SHIPPED));
    SettingValue[] values = new SettingValue[settings.size()];
    for (Setting setting : settings) {
      known.addAll(setting.otherDefaults().keySet());
      String text = setting.otherDefaults().getOrDefault(name, setting.byDefault().orElse(null));
      long code = text == null ? 0 : setting.parse(text);
      values[setting.index()] = new SettingValue(setting, code, text, Origin.DEFAULT);
    }
    if (!known.contains(name)) {
      throw new InputException(
          "this engine has no defaults named " + name + "; it has: " + String.join(", ", known));
    }
    return new Settings(values);
  }
}
