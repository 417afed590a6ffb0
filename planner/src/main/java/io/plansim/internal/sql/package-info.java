/**
 * The standard-SQL front end: a script is split into {@link io.plansim.internal.sql.Statement}s, an
 * engine reads its own (such as SET), and {@link io.plansim.internal.sql.SqlFrontEnd} turns the
 * rest into logical trees. It checks names and grouping, but no types and no function's existence.
 */
@NullMarked
package io.plansim.internal.sql;

import org.jspecify.annotations.NullMarked;
