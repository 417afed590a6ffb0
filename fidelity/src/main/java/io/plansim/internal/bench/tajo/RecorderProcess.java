package io.plansim.internal.bench.tajo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Runs {@code fidelity/tajo-recorder/record}. The working directory must be the root of the
 * checkout.
 */
final class RecorderProcess {
  private static final Path SCRIPT = Path.of("fidelity", "tajo-recorder", "record");
  private static final ObjectMapper JSON = new ObjectMapper();

  private RecorderProcess() {}

  /** The recorder's line for each case, in order. {@code progress} hears how many are done. */
  static List<JsonNode> run(String mode, Path caseFile, int runs, IntConsumer progress)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                "sh", SCRIPT.toString(), mode, caseFile.toString(), Integer.toString(runs))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    List<JsonNode> lines = new ArrayList<>();
    try (BufferedReader out = process.inputReader(UTF_8)) {
      for (String line = out.readLine(); line != null; line = out.readLine()) {
        lines.add(JSON.readTree(line));
        progress.accept(lines.size());
      }
      if (process.waitFor() != 0) {
        throw new IOException(SCRIPT + " failed after " + lines.size() + " cases of " + caseFile);
      }
    } finally {
      process.destroy();
    }
    return lines;
  }
}
