package io.plansim;

import io.plansim.internal.input.Warning;
import java.util.Optional;

/**
 * A warning, or the engine's reason to reject a query.
 *
 * @param code a stable name for the kind, such as {@code not-modelled}
 * @param text for people; its wording may change
 * @param place what it is about
 */
public record Message(String code, String text, Optional<Place> place) {
  static Message of(Warning warning) {
    return new Message(warning.code(), warning.message(), Place.of(warning.position()));
  }

  @Override
  public String toString() {
    return place.map(at -> at + ": ").orElse("") + text;
  }
}
