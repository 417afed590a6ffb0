// Requests to the server.

/** The server's reason for giving no answer, with a mark if the fault is in the script. */
export class Failure extends Error {
  constructor({ failure, mark }) {
    super(mark?.message ?? failure);
    this.mark = mark;
  }
}

/** Posts a question, or with none just gets. */
export async function ask(route, question) {
  const request = question && { method: "POST", body: JSON.stringify(question) };
  const response = await fetch(route, request).catch(() => {
    throw new Failure({ failure: "The server does not answer. Is plansim serve still running?" });
  });
  if (!response.ok) throw new Failure(await response.json());
  return response;
}

/**
 * Lets a task run only once at a time. Calls that come meanwhile lead to one more run, so a moving
 * slider never queues up stale questions. The element is marked busy until all is done.
 */
export function oneAtATime(element, task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    element.setAttribute("aria-busy", true);
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
      element.setAttribute("aria-busy", false);
    }
  };
}

export async function download(name, route, question) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await ask(route, question)).blob());
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
