package io.plansim.internal.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Position;
import io.plansim.internal.json.Json;
import io.plansim.internal.number.Units;
import io.plansim.internal.plan.Plan;
import io.plansim.internal.plan.Refusal;
import io.plansim.internal.settings.Affects;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.Levers;
import io.plansim.internal.whatif.sweep.SettingAxis;
import io.plansim.internal.whatif.sweep.TableAxis;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sliders for a query, and the marks for its editor. */
final class Controls {
  /** The largest get a slider. The days of a series share one. */
  private static final int MOST_TABLES = 16;

  private final Question question;
  private final Simulation simulation;
  private final Simulation base;
  private final Map<Axis, String> held = new LinkedHashMap<>();

  private Controls(Question question) {
    this.question = question;
    simulation = Simulation.of(question.query());
    base = Simulation.of(question.base());
    question
        .values("hold")
        .keySet()
        .forEach(name -> held.put(Question.axis(name, question.base()), name));
  }

  static ObjectNode of(Question question) {
    return new Controls(question).toJson();
  }

  /**
   * A value as a box shows it, in the engine's spelling. The two can differ: ClickHouse's own 68G
   * is in powers of 1000.
   */
  static JsonNode typed(Question question) {
    Axis axis = Question.axis(question.fields().required("name").text(), question.base());
    String text = question.fields().required("texts").text().strip();
    try {
      return Json.of(axis.text(axis.parse(text)));
    } catch (InputException e) {
      if (axis instanceof SettingAxis knob
          && text.matches("\\p{Alpha}+")
          && Question.isEngineSpelling(knob.setting(), text)) {
        return Json.of(text);
      }
      throw e;
    }
  }

  private ObjectNode toJson() {
    Levers levers = Levers.of(simulation);
    Set<Axis> flipping = new LinkedHashSet<>();
    // The nearest flip first, but joins before all else, since they matter most; guards come last.
    levers.levers().stream()
        .map(Levers.Lever::axis)
        .sorted(
            Comparator.comparing((SettingAxis axis) -> axis.setting().isGuard())
                .thenComparing(axis -> axis.setting().affects() != Affects.JOIN))
        .forEach(flipping::add);
    held.keySet().stream().filter(SettingAxis.class::isInstance).forEach(flipping::add);
    // A slider that is on the page stays, so that none moves under the pointer.
    Stream<Setting> shown =
        question.texts("shown").stream()
            .filter(name -> !name.startsWith(TableAxis.PREFIX))
            .map(question.base().engine().settings()::meantBy);
    List<Axis> others =
        Stream.concat(levers.idle().stream(), shown)
            .distinct()
            .<Axis>map(SettingAxis::new)
            .filter(axis -> !flipping.contains(axis))
            .toList();
    ObjectNode json = Json.object();
    json.set("settings", Json.array(flipping, this::slider));
    json.set("others", Json.array(others, this::slider));
    json.set("tables", Json.array(tables(), this::slider));
    return json.set("marks", marks());
  }

  private Set<Axis> tables() {
    Set<Axis> tables = new LinkedHashSet<>();
    Stream.concat(TableAxis.eachOf(simulation).stream(), TableAxis.eachOf(base).stream())
        .distinct()
        .sorted(Comparator.comparingLong((TableAxis axis) -> axis.bytes(base)).reversed())
        .limit(MOST_TABLES)
        .forEach(tables::add);
    held.keySet().stream().filter(TableAxis.class::isInstance).forEach(tables::add);
    return tables;
  }

  /** A track is laid out without its own held value, so that it stays put under the thumb. */
  private ObjectNode slider(Axis axis) {
    Map<String, String> rest = question.values("hold");
    boolean isHeld = rest.remove(held.get(axis)) != null;
    Simulation released = isHeld ? Simulation.of(question.holding(rest)) : simulation;
    ObjectNode json = new Track(axis, released, axis.current(simulation)).toJson();
    int tables = axis instanceof TableAxis size ? size.group().tables().size() : 1;
    json.put("name", axis.name())
        .put(
            "label",
            axis.shortName() + (tables > 1 ? " (" + Units.count(tables, "table") + ")" : ""));
    if (axis instanceof SettingAxis knob) {
      json.put("summary", knob.setting().summary());
      json.put("home", base.settings().value(knob.setting()).toString());
    } else if (axis instanceof TableAxis size) {
      json.put(
          "summary", Units.count((double) simulation.query().sizes().rows(size.group()), "row"));
      json.put("home", Units.bytes((double) size.bytes(base)));
    }
    return json;
  }

  private ArrayNode marks() {
    Plan plan = simulation.explain();
    ArrayNode marks = Json.object().arrayNode();
    Refusal refusal = plan.refusal();
    if (refusal != null) {
      mark("error", refusal.message(), refusal.position(), question.base()).ifPresent(marks::add);
    }
    plan.warnings()
        .forEach(
            warning ->
                mark("warning", warning.message(), warning.position(), question.base())
                    .ifPresent(marks::add));
    return marks;
  }

  /** Empty for a place that is not in the query's script. */
  static Optional<ObjectNode> mark(
      String kind, String message, @Nullable Position place, Query query) {
    return Optional.ofNullable(place)
        .filter(at -> at.source().name().equals(query.script().name()))
        .map(
            at ->
                Json.object()
                    .put("kind", kind)
                    .put("message", message)
                    .put("start", at.start())
                    .put("end", at.end()));
  }
}
