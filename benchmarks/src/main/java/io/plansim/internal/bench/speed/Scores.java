package io.plansim.internal.bench.speed;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import java.util.LinkedHashMap;
import java.util.Map;

/** A result file of JMH, by stage. Its errors are JMH's 99.9% intervals. */
record Scores(Map<String, Score> byStage) {
  /** Both for one call. An error is NaN where there were too few iterations to tell it. */
  record Score(Figure micros, Figure bytes) {}

  static Scores read(Source file) {
    Map<String, Score> scores = new LinkedHashMap<>();
    for (JsonNode result : parse(file)) {
      JsonNode time = result.path("primaryMetric");
      JsonNode bytes = result.path("secondaryMetrics").path("gc.alloc.rate.norm");
      if (!time.path("scoreUnit").asText().equals("us/op")
          || !time.path("score").isNumber()
          || !bytes.path("score").isNumber()) {
        throw notAResult(file);
      }
      String name = result.path("benchmark").asText();
      scores.put(name.substring(name.lastIndexOf('.') + 1), new Score(figure(time), figure(bytes)));
    }
    if (scores.isEmpty()) {
      throw notAResult(file);
    }
    return new Scores(scores);
  }

  private static JsonNode parse(Source file) {
    try {
      return new ObjectMapper().readTree(file.text());
    } catch (JsonProcessingException e) {
      throw notAResult(file);
    }
  }

  private static InputException notAResult(Source file) {
    return new InputException(file.name() + " is not a result of benchmarks/jmh run, in µs a call");
  }

  private static Figure figure(JsonNode metric) {
    return new Figure(
        metric.path("score").asDouble(), metric.path("scoreError").asDouble(Double.NaN));
  }

  String table() {
    StringBuilder table = new StringBuilder("| Stage | Time | Allocates |\n|---|---|---|\n");
    byStage.forEach((stage, score) -> table.append(row(stage, time(score), bytes(score))));
    return table.toString();
  }

  /** A stage that only one of the two has is left out. */
  String against(Scores later) {
    StringBuilder rows = new StringBuilder();
    byStage.forEach(
        (stage, before) -> {
          Score after = later.byStage.get(stage);
          if (after != null) {
            rows.append(
                row(
                    stage,
                    time(before),
                    time(after),
                    after.micros().over(before.micros()).asRatio(),
                    verdict(before.micros(), after.micros()),
                    bytes(before) + " to " + bytes(after)));
          }
        });
    if (rows.isEmpty()) {
      throw new InputException("the two results have no stage in common");
    }
    return "| Stage | Before | After | Ratio | Verdict | Allocates |\n|---|---|---|---|---|---|\n"
        + rows;
  }

  private static String verdict(Figure before, Figure after) {
    double errors = before.error() + after.error();
    double change = after.value() - before.value();
    if (Double.isNaN(errors)) {
      return "too few iterations";
    }
    return Math.abs(change) <= errors ? "within the errors" : change < 0 ? "faster" : "slower";
  }

  private static String time(Score score) {
    Figure time = score.micros();
    return time.asTime()
        + (Double.isNaN(time.error()) ? "" : " ± " + new Figure(time.error(), 0).asTime());
  }

  private static String bytes(Score score) {
    return Figure.asBytes(score.bytes().value());
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
