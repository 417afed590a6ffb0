/** The differential test against the real DataFusion, which runs through its Python package. */
@NullMarked
package io.plansim.internal.bench.datafusion;

import org.jspecify.annotations.NullMarked;
