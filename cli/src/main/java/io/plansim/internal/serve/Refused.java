package io.plansim.internal.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.plansim.internal.input.InputException;
import io.plansim.internal.json.Json;
import io.plansim.internal.simulate.Query;

/** A request that gets no answer, and the status and JSON that it gets instead. */
final class Refused extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final HttpStatus status;
  private final ObjectNode json;

  Refused(HttpStatus status, String message) {
    super(message);
    this.status = status;
    json = Json.object().put("failure", message);
  }

  /** A failure to answer about a query. One in its script says where. */
  static Refused of(InputException failure, Query query) {
    Refused refused = new Refused(HttpStatus.BAD_REQUEST, failure.getMessage());
    Controls.mark("error", failure.problem(), failure.position(), query)
        .ifPresent(mark -> refused.json.set("mark", mark));
    return refused;
  }

  /** A held value that the query has no place for, so that the page can let go of it. */
  static Refused ofHeld(String axis, InputException failure) {
    Refused refused = new Refused(HttpStatus.BAD_REQUEST, failure.getMessage());
    refused.json.put("held", axis);
    return refused;
  }

  static Refused of(Throwable failure) {
    if (failure instanceof Refused refused) {
      return refused;
    }
    if (failure instanceof Exception exception) {
      return new Refused(
          failure instanceof InputException
              ? HttpStatus.BAD_REQUEST
              : HttpStatus.INTERNAL_SERVER_ERROR,
          InputException.describe(exception));
    }
    return failure instanceof StackOverflowError
        ? new Refused(HttpStatus.BAD_REQUEST, "the input is nested too deeply")
        : new Refused(HttpStatus.INTERNAL_SERVER_ERROR, "plansim failed: " + failure);
  }

  void answer(Context context) {
    context.status(status).contentType("application/json; charset=utf-8").result(Json.pretty(json));
  }
}
