/** How plansim's own modules pass between the public API and what lies under it. */
@NullMarked
package io.plansim.internal.api;

import org.jspecify.annotations.NullMarked;
