/**
 * A YQL syntax tree to Calcite relations, as written: no rule of the optimizer runs here.
 *
 * <p>Binding is partial evaluation. {@code $names}, lambdas, templates and loops are expanded and
 * constants are folded, because table paths and loop bounds depend on them. A {@code $name} is
 * bound once, when it is first used, and all its readers get the same {@code RelNode}.
 *
 * <p>This package runs the statements. Below it, each package uses only those after it: {@code
 * query}, {@code table}, {@code expression}, {@code relation}, {@code constant} and {@code
 * function}, and {@code value}.
 */
@NullMarked
package io.plansim.internal.engine.yql.bind;

import org.jspecify.annotations.NullMarked;
