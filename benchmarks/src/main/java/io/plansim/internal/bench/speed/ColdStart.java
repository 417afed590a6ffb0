package io.plansim.internal.bench.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Whole processes: the launcher against its own jars under plain {@code java}. It needs GNU time.
 *
 * @param peakMegabytes the launcher's largest resident size in any run
 */
record ColdStart(Figure launcherMicros, Figure plainMicros, long peakMegabytes) {
  private static final int RUNS = 7;
  private static final Path USAGE = Path.of("benchmarks", "target", "usage");

  private record Usage(double cpuMicros, long kilobytes) {}

  static ColdStart of(Path scenario) throws IOException, InterruptedException {
    List<String> launcher = List.of("./plansim");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> plain = List.of(java, "-jar", "target/launcher/plansim/lib/plansim.jar");
    // The first run may build.
    explain(launcher, scenario);
    double[] launched = new double[RUNS];
    double[] unaided = new double[RUNS];
    long peak = 0;
    for (int run = 0; run < RUNS; run++) {
      Usage usage = explain(launcher, scenario);
      launched[run] = usage.cpuMicros();
      peak = Math.max(peak, usage.kilobytes());
      unaided[run] = explain(plain, scenario).cpuMicros();
    }
    return new ColdStart(Figure.of(launched), Figure.of(unaided), peak * 1024 / 1_000_000);
  }

  private static Usage explain(List<String> program, Path scenario)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of("time", "-o", USAGE.toString(), "-f", "%U\n%S\n%M"));
    command.addAll(program);
    command.addAll(List.of("explain", scenario.toString()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(command + " failed:\n" + output);
    }
    double[] used = Files.readAllLines(USAGE).stream().mapToDouble(Double::parseDouble).toArray();
    return new Usage(1e6 * (used[0] + used[1]), (long) used[2]);
  }
}
