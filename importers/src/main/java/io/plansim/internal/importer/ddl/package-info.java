/** CREATE TABLE statements of any common dialect, read only as far as a catalog needs them. */
@NullMarked
package io.plansim.internal.importer.ddl;

import org.jspecify.annotations.NullMarked;
