// Small helpers for building the page. Text always goes in as text.

export function byId(id) {
  return document.getElementById(id);
}

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** Puts in markup that the server has escaped, and tells the page with the event "shown". */
export function show(container, markup, restore = () => {}) {
  const focused = container.contains(document.activeElement) && document.activeElement;
  container.innerHTML = markup;
  restore();
  container.dispatchEvent(new CustomEvent("shown", { bubbles: true }));
  const choice = focused?.dataset?.choice;
  container.querySelector(`[role="tab"][data-choice="${choice}"]`)?.focus({ preventScroll: true });
}

/** Under the editor; null takes it away. */
export function showFailure(failure) {
  Object.assign(byId("failure"), { hidden: !failure, textContent: failure?.message ?? "" });
}
