package io.plansim.internal.engine.worker.config;

import static io.plansim.internal.engine.worker.config.WorkerSettings.ALL;
import static io.plansim.internal.engine.worker.config.WorkerSettings.COMPUTE_REQUIREMENTS;
import static io.plansim.internal.engine.worker.config.WorkerSettings.CPU_MILLICORES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.EXECUTION_TARGET;
import static io.plansim.internal.engine.worker.config.WorkerSettings.MAX_ARTIFACT_BYTES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.MAX_ARTIFACT_CHUNKS;
import static io.plansim.internal.engine.worker.config.WorkerSettings.MAX_ARTIFACT_CHUNK_BYTES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.MEMORY_BYTES;
import static io.plansim.internal.engine.worker.config.WorkerSettings.THREADS;

import io.plansim.internal.input.Nearest;
import io.plansim.internal.input.Warning;
import io.plansim.internal.number.Saturating;
import io.plansim.internal.number.Units;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.BadValue;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Session;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.Settings;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies assignments as the worker reads its configuration: a bad value stops nothing else. */
public final class Configuration {
  private final Session session;
  private final Map<Setting, Violation> violations = new LinkedHashMap<>();
  private final Set<Setting> given = new HashSet<>();
  private @Nullable Assignment firstInAllocation;

  public Configuration(Session session) {
    this.session = session;
  }

  /** A file's key must be spelled in full; elsewhere the last parts of a name will do. */
  public void apply(Assignment assignment) {
    String name = assignment.name();
    Optional<Setting> setting =
        assignment.origin().layer() == Origin.Layer.FILE
            ? ALL.find(name)
            : Optional.of(ALL.meantBy(name));
    if (setting.isPresent()) {
      apply(setting.get(), assignment);
    } else {
      String message = name + " is no setting of the worker, and was ignored" + hint(name);
      session.warn(new Warning("unknown-setting", message, assignment.origin().position()));
    }
  }

  public void apply(Setting setting, Assignment assignment) {
    given.add(setting);
    // A what-if asks about one value, so it takes the rest of the allocation as it stands.
    if (firstInAllocation == null
        && setting.name().startsWith(COMPUTE_REQUIREMENTS.name())
        && assignment.origin().layer() != Origin.Layer.WHAT_IF) {
      firstInAllocation = assignment;
    }
    try {
      session.set(setting, assignment);
      violations.remove(setting);
    } catch (BadValue bad) {
      String message =
          String.valueOf(bad.getMessage()).replace(setting.name(), setting.shortName());
      violations.put(setting, new Violation(setting, message, assignment.origin().position()));
    }
  }

  /** Ends the reading, with a warning for what is legal but probably not meant. */
  public Validation finish() {
    for (Setting required : List.of(CPU_MILLICORES, MEMORY_BYTES)) {
      if (firstInAllocation != null && !given.contains(required)) {
        String message =
            required.shortName()
                + " is missing: any key under compute_requirements needs both cpu_millicores and"
                + " memory_bytes";
        violations.put(
            required, new Violation(required, message, firstInAllocation.origin().position()));
      }
    }
    warnOfWaste(session.current());
    return new Validation(List.copyOf(violations.values()));
  }

  private void warnOfWaste(Settings settings) {
    long threads = Budgets.threads(settings);
    long millicores = settings.get(CPU_MILLICORES);
    if (threads > 1
        && threads > millicores / Budgets.MILLICORES_PER_THREAD
        && !violations.containsKey(CPU_MILLICORES)) {
      String message = threads + " threads share " + millicores + " millicores";
      warn("extra-threads", message + ", and extra threads bring no extra CPU", THREADS);
    }
    if (settings.get(EXECUTION_TARGET) == Target.DATAFUSION) {
      warn(
          "executor-needed",
          "DataFusion needs a compatible executor; the stock worker runs only DuckDb",
          EXECUTION_TARGET);
    }
    long inChunks =
        Saturating.multiply(
            settings.get(MAX_ARTIFACT_CHUNKS), settings.get(MAX_ARTIFACT_CHUNK_BYTES));
    if (inChunks < settings.get(MAX_ARTIFACT_BYTES)) {
      warn(
          "unreachable-limit",
          "max_artifact_bytes cannot be reached: max_artifact_chunks × max_artifact_chunk_bytes is "
              + Units.bytes((double) inChunks),
          MAX_ARTIFACT_BYTES);
    }
  }

  private void warn(String code, String message, Setting about) {
    session.warn(new Warning(code, message, session.current().value(about).origin().position()));
  }

  /** The setting with nearly the same last part, since a key is often in the wrong table. */
  private static String hint(String name) {
    String key = name.substring(name.lastIndexOf('.') + 1);
    List<String> keys = ALL.all().stream().map(Setting::shortName).toList();
    return Nearest.within(2, key, keys)
        .map(nearest -> "; did you mean " + ALL.all().get(keys.indexOf(nearest)) + "?")
        .orElseGet(() -> Nearest.hint(name, ALL.names()));
  }
}
