package io.plansim.internal.cli.options;

import io.plansim.internal.cost.ClusterProfile;
import io.plansim.internal.cost.ProfileFile;
import io.plansim.internal.engine.Engine;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.whatif.PlanCost;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The cluster or machine that times are modelled on. */
public final class ProfileOptions {
  private final Terminal terminal;
  private final Map<ClusterProfile, ClusterProfile> byDefault = new HashMap<>();

  @Option(
      names = "--profile",
      paramLabel = "FILE",
      description = "Slots and throughputs for modelled times, as calibrate writes them.")
  private @Nullable Path file;

  @Option(names = "--slots", paramLabel = "N", description = "The jobs that can run at once.")
  private @Nullable Long slots;

  public ProfileOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  public ClusterProfile profile(Engine engine) {
    return over(PlanCost.defaultProfile(engine));
  }

  /** A built-in profile under the flags. The file is read, and warned of, once. */
  public synchronized ClusterProfile over(ClusterProfile builtIn) {
    return byDefault.computeIfAbsent(builtIn, this::read);
  }

  private ClusterProfile read(ClusterProfile builtIn) {
    if (slots != null && slots < 1) {
      throw new InputException("--slots takes a number from 1 up");
    }
    ClusterProfile profile =
        file == null
            ? builtIn
            : ProfileFile.read(
                Source.read(file), builtIn, warning -> terminal.warn(List.of(warning)));
    return slots == null ? profile : profile.withSlots(slots);
  }
}
