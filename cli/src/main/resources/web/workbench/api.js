// Requests to the server.

const PROGRESS_EVERY_MS = 700;
const openTickets = new Set();

/** The server's reason for giving no answer, with a mark if the fault is in the script. */
export class Failure extends Error {
  constructor({ failure, mark, held }) {
    super(mark?.message ?? failure);
    this.mark = mark;
    this.held = held;
  }
}

function cancel(ticket) {
  if (openTickets.delete(ticket)) navigator.sendBeacon(`workbench/cancel/${ticket}`);
}

window.addEventListener("pagehide", () => openTickets.forEach(cancel));

function watch(ticket, onProgress) {
  return setInterval(async () => {
    const text = await fetch(`workbench/progress/${ticket}`)
      .then((response) => response.json())
      .catch(() => "");
    if (text && openTickets.has(ticket)) onProgress(text);
  }, PROGRESS_EVERY_MS);
}

/** Posts a question, or with none just gets. The signal also stops the server's work. */
export async function ask(route, question, { signal, onProgress } = {}) {
  signal?.throwIfAborted();
  const ticket = crypto.randomUUID();
  const address = `${route}${route.includes("?") ? "&" : "?"}ticket=${ticket}`;
  const request = question && { method: "POST", body: JSON.stringify(question) };
  const watching = onProgress && watch(ticket, onProgress);
  openTickets.add(ticket);
  signal?.addEventListener("abort", () => cancel(ticket));
  try {
    const response = await fetch(address, { ...request, signal }).catch(() => {
      throw new Failure({ failure: "The server does not answer. Is plansim serve still running?" });
    });
    const text = await response.text();
    signal?.throwIfAborted();
    if (!response.ok) throw new Failure(JSON.parse(text));
    return response.headers.get("Content-Type").includes("json") ? JSON.parse(text) : text;
  } finally {
    openTickets.delete(ticket);
    clearInterval(watching);
  }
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
    element.ariaBusy = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
      element.ariaBusy = false;
    }
  };
}

/** Runs tasks of which only the newest counts: starting one aborts the one before. */
export class Newest {
  #controller = new AbortController();

  constructor(element, onFailure) {
    this.element = element;
    this.onFailure = onFailure;
  }

  stop() {
    this.#controller.abort();
    this.element.ariaBusy = false;
  }

  async run(task) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.element.ariaBusy = true;
    try {
      await task(signal);
    } catch (failure) {
      if (!signal.aborted) this.onFailure(failure);
    }
    if (!signal.aborted) this.element.ariaBusy = false;
  }
}

export async function download(name, route, question) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([await ask(route, question)]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
