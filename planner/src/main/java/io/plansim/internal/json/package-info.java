/** A plan and its parts as JSON. The field names are a contract: add to them, never rename. */
@NullMarked
package io.plansim.internal.json;

import org.jspecify.annotations.NullMarked;
