package io.plansim.internal.engine;

import io.plansim.internal.catalog.Catalog;
import io.plansim.internal.input.Source;
import io.plansim.internal.settings.Assignment;
import java.util.List;
import java.util.Map;

/**
 * What an engine prepares.
 *
 * @param assignments from outside the script, in the order in which to apply them, before the
 *     script's own. Those of a what-if then hold whatever the script says.
 * @param parameters values of the script's declared parameters, by name as the user gave it
 */
public record Request(
    Source script,
    Catalog catalog,
    List<Assignment> assignments,
    Map<String, String> parameters,
    Libraries libraries) {}
