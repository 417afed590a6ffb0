package io.plansim.internal.serve;

import io.plansim.internal.catalog.Table;
import io.plansim.internal.document.Documents;
import io.plansim.internal.document.Fields;
import io.plansim.internal.document.Node;
import io.plansim.internal.input.InputException;
import io.plansim.internal.input.Source;
import io.plansim.internal.settings.Assignment;
import io.plansim.internal.settings.BadValue;
import io.plansim.internal.settings.Origin;
import io.plansim.internal.settings.Setting;
import io.plansim.internal.simulate.Query;
import io.plansim.internal.simulate.Simulation;
import io.plansim.internal.whatif.sweep.Axis;
import io.plansim.internal.whatif.sweep.SettingAxis;
import io.plansim.internal.whatif.sweep.TableAxis;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The body of a request.
 *
 * @param base the scenario's query, with the edited script if there is one
 */
record Question(Query base, Fields fields) {
  private static final Fields.Names FIELDS =
      Fields.of(
          "a request",
          "scenario",
          "sql",
          "hold",
          "with",
          "vary",
          "by",
          "cells",
          "within",
          "want",
          "maxMemory");

  static Question read(Source body, Shelf shelf) {
    Fields fields =
        Documents.read(body)
            .fields(
                FIELDS,
                unknown -> {
                  throw new InputException(
                      unknown.position(), unknown.message().replace(" is ignored", ""));
                });
    Query query = shelf.query(fields.required("scenario"));
    return new Question(
        fields
            .text("sql")
            .map(sql -> query.withScript(Source.of(query.script().name(), sql)))
            .orElse(query),
        fields);
  }

  /** The query under the held values, which override even the script. */
  Query query() {
    return moved(base, values("hold"));
  }

  /** The values of a field, by the names of their axes. */
  Map<String, String> values(String field) {
    Map<String, String> values = new LinkedHashMap<>();
    fields
        .optional(field)
        .map(Node::entries)
        .orElse(Map.of())
        .forEach((name, value) -> values.put(name, value.text()));
    return values;
  }

  List<String> texts(String field) {
    return fields.list(field).stream().map(Node::text).toList();
  }

  static Query moved(Query start, Map<String, String> values) {
    Query query = start;
    for (Map.Entry<String, String> value : values.entrySet()) {
      Axis axis = axis(value.getKey(), start);
      query =
          axis instanceof SettingAxis knob && isEngineSpelling(knob.setting(), value.getValue())
              ? query.with(List.of(new Assignment(knob.name(), value.getValue(), Origin.WHAT_IF)))
              : axis.holding(query, axis.parse(value.getValue()));
    }
    return query;
  }

  /** A table need not be one that the script reads, since an edit may just have dropped it. */
  static Axis axis(String name, Query query) {
    if (!name.startsWith(TableAxis.PREFIX)) {
      return new SettingAxis(query.engine().settings().meantBy(name));
    }
    List<Table> meant = query.sizes().catalog().meantBy(name.substring(TableAxis.PREFIX.length()));
    return meant.size() == 1 ? new TableAxis(meant.get(0)) : Axis.named(name, Simulation.of(query));
  }

  private static boolean isEngineSpelling(Setting setting, String value) {
    try {
      setting.parse(value);
      return true;
    } catch (BadValue e) {
      return false;
    }
  }
}
