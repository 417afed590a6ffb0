/**
 * The scripts of Tajo and the worker. An engine reads its own statements, such as SET, and {@link
 * io.plansim.internal.sql.standard.SqlFrontEnd} turns the rest into logical trees.
 */
@NullMarked
package io.plansim.internal.sql.standard;

import org.jspecify.annotations.NullMarked;
