/**
 * From a parsed query to a logical tree, in four steps. {@code QueryNormalizer} expands WITH and
 * views and makes every operator opaque; Calcite's validator resolves names and checks grouping;
 * its converter gives a relational tree, with a {@code Marker} at each boundary that it would lose;
 * {@code RelLowering} gives the columns their ids.
 */
@NullMarked
package io.plansim.internal.sql.bind;

import org.jspecify.annotations.NullMarked;
