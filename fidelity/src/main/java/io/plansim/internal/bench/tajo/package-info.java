/**
 * The differential test for Apache Tajo: seeded queries and settings go through the released
 * planner, in the JVM of the {@code tajo-recorder} module, and through plansim.
 */
@NullMarked
package io.plansim.internal.bench.tajo;

import org.jspecify.annotations.NullMarked;
