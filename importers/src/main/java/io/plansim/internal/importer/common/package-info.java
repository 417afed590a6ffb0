/** What every importer is given, and the sums and types that several of them need. */
@NullMarked
package io.plansim.internal.importer.common;

import org.jspecify.annotations.NullMarked;
