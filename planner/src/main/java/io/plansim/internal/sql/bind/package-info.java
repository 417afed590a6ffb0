/**
 * From Calcite's syntax tree to a logical tree. The nodes here extend Calcite's with what it has no
 * place for, and every operator is opaque, so that nothing is rewritten. Calcite's validator checks
 * the grouping and where aggregates stand; its converter gives a relational tree, with a {@code
 * Marker} at each boundary that it would lose; {@code QueryLowering} gives the columns their ids.
 */
@NullMarked
package io.plansim.internal.sql.bind;

import org.jspecify.annotations.NullMarked;
