/** The descriptions of tables that Tajo's shell, tsql, prints. */
@NullMarked
package io.plansim.internal.importer.tsql;

import org.jspecify.annotations.NullMarked;
