package io.plansim.internal.report;

import static io.plansim.internal.report.Markup.el;
import static io.plansim.internal.report.Markup.fragment;

import com.google.common.collect.Sets;
import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.catalog.CatalogWriter;
import io.plansim.internal.catalog.Table;
import io.plansim.internal.catalog.TableGroup;
import io.plansim.internal.input.InputException;
import io.plansim.internal.number.Units;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.settings.SettingValue;
import io.plansim.internal.settings.Settings;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.SettingAxis;
import io.plansim.internal.whatif.sweep.ValueText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The inputs in which two queries differ. */
final class Inputs {
  private static final int MOST_ROWS = 200;

  record Row(String input, String before, String after) {}

  private final Query before;
  private final Query after;
  private final List<Row> rows = new ArrayList<>();

  private Inputs(Query before, Query after) {
    this.before = before;
    this.after = after;
  }

  static List<Row> between(Query before, Query after) {
    Inputs inputs = new Inputs(before, after);
    inputs.compare("engine version", before.engine().version(), after.engine().version());
    inputs.compare("defaults", before.defaults(), after.defaults());
    if (!before.script().text().equals(after.script().text())) {
      inputs.compare(
          "script",
          before.script().text().isBlank() ? "none" : "as saved",
          "edited, as shown here");
    }
    inputs.compareEach("parameter ", before.parameters(), after.parameters());
    inputs.compareEach("pin of ", pins(before), pins(after));
    try {
      inputs.compareWhatIsRead(Simulation.of(after));
    } catch (InputException unplanned) {
      // The report itself says why one of many queries has no plan.
    }
    return inputs.rows;
  }

  private void compareWhatIsRead(Simulation simulation) {
    if (!before.assignments().equals(after.assignments())) {
      compareSettings(simulation.settings());
    }
    simulation.tableGroups().forEach(this::compareTables);
  }

  private void compare(String input, String old, String now) {
    if (!old.equals(now)) {
      rows.add(new Row(input, old, now));
    }
  }

  private void compareEach(String kind, Map<String, String> old, Map<String, String> now) {
    for (String name : Sets.union(old.keySet(), now.keySet())) {
      compare(kind + name, old.getOrDefault(name, "none"), now.getOrDefault(name, "none"));
    }
  }

  private static Map<String, String> pins(Query query) {
    Map<String, String> pins = new LinkedHashMap<>();
    query
        .sizes()
        .pins()
        .forEach(
            (name, pin) -> {
              List<String> parts = new ArrayList<>();
              pin.rows().ifPresent(rows -> parts.add(Units.count((double) rows, "row")));
              pin.bytes().ifPresent(bytes -> parts.add(Units.bytes((double) bytes)));
              pin.selectivity()
                  .ifPresent(share -> parts.add("selectivity " + Units.percent(share)));
              pin.fanOut().ifPresent(ratio -> parts.add("fan-out " + Units.decimal(ratio)));
              pins.put(name, String.join(", ", parts));
            });
    return pins;
  }

  private void compareSettings(Settings now) {
    Settings old = earlierSettings();
    for (Setting setting : after.engine().settings().all()) {
      if (!Objects.equals(old.own(setting).text(), now.own(setting).text())) {
        compare(setting.shortName(), value(old.own(setting)), value(now.own(setting)));
      }
    }
  }

  private Settings earlierSettings() {
    try {
      return Simulation.of(
              after.withAssignments(before.assignments()).withDefaults(before.defaults()))
          .settings();
    } catch (InputException needsItsSettings) {
      return after.engine().settings().defaults(before.defaults());
    }
  }

  private static String value(SettingValue value) {
    SettingAxis axis = new SettingAxis(value.setting());
    OptionalLong position = axis.isListed() ? OptionalLong.empty() : axis.positionOf(value);
    String text =
        position.isPresent()
            ? new ValueText(axis).phrase(position.getAsLong())
            : Objects.requireNonNullElse(value.text(), "unset");
    return value.origin().equals(Origin.WHAT_IF) ? text : text + " (" + value.origin() + ")";
  }

  private void compareTables(TableGroup group) {
    Catalog saved = before.sizes().catalog();
    boolean sameCatalog = saved.equals(after.sizes().catalog());
    List<Table> earlier =
        sameCatalog
            ? group.tables()
            : group.tables().stream()
                .map(
                    table ->
                        saved
                            .find(table.cluster().orElse(""), table.name())
                            .or(() -> saved.find(table.name())))
                .flatMap(Optional::stream)
                .toList();
    TableGroup old = new TableGroup(group.name(), earlier);
    boolean alike = size(before, old, false).equals(size(after, group, false));
    compare(
        "table " + group.name(),
        earlier.isEmpty() ? "none" : size(before, old, alike),
        size(after, group, alike));
    if (!sameCatalog && earlier.size() == 1 && group.tables().size() == 1) {
      compareEach(
          group.name() + ": ", statistics(earlier.get(0)), statistics(group.tables().get(0)));
    }
  }

  private static String size(Query query, TableGroup group, boolean inFull) {
    long bytes = query.sizes().bytes(group);
    long rows = query.sizes().rows(group);
    return inFull
        ? Units.exact(bytes) + " bytes, " + Units.exact(rows) + " rows"
        : Units.bytes((double) bytes) + ", " + Units.count((double) rows, "row");
  }

  /** All but the size, with each column apart. */
  private static Map<String, String> statistics(Table table) {
    Map<String, String> statistics = new LinkedHashMap<>();
    CatalogWriter.table(table).forEach((field, value) -> statistics.put(field, brief(value)));
    statistics.keySet().removeAll(Set.of("rows", "bytes", "columns"));
    table
        .columns()
        .forEach(
            column ->
                statistics.put("column " + column.name(), brief(CatalogWriter.column(column))));
    return statistics;
  }

  private static String brief(Object value) {
    return value.toString().replaceAll("^[\\[{]|[]}]$", "").replace("=", " ");
  }

  static Markup table(List<Row> rows, String before, String after) {
    return fragment(
        Html.table(
            List.of("Input", before, after),
            rows.stream()
                .limit(MOST_ROWS)
                .map(
                    row ->
                        el("tr")
                            .add(
                                el("td", row.input()),
                                el("td", row.before()),
                                el("td").add(el("b", row.after()))))
                .toList()),
        Html.note(rows.size() > MOST_ROWS ? "And " + (rows.size() - MOST_ROWS) + " more." : ""));
  }
}
