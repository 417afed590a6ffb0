/** Plans and what-if answers as JSON. The field names are a contract: add to them, never rename. */
@NullMarked
package io.plansim.internal.json;

import org.jspecify.annotations.NullMarked;
