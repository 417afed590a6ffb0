// Inside a [data-scope], an element with data-choice="KIND:KEY" shows the panel of that kind and key.

const MOVES = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };
const LEAST_IN_SIGHT = 120;

/** Shows a panel, and tells the page with the event "chosen". */
export function choose(scope, choice) {
  const kind = scope.dataset.scope;
  const own = `[data-choice^="${kind}:"], [data-panel^="${kind}:"]`;
  const hasTab = scope.querySelector(`[role="tab"][data-choice="${choice}"]`) !== null;
  for (const element of scope.querySelectorAll(own)) {
    if (element.closest(`[data-scope="${kind}"]`) !== scope) continue;
    const chosen = (element.dataset.choice ?? element.dataset.panel) === choice;
    element.classList.toggle("chosen", chosen);
    if (element.getAttribute("role") === "tab") {
      element.setAttribute("aria-selected", chosen);
      // Tab must still reach the list when the choice is none of its own.
      if (hasTab) element.setAttribute("tabindex", chosen ? 0 : -1);
    }
  }
  scope
    .querySelector(`[data-panel="${choice}"]`)
    ?.dispatchEvent(new CustomEvent("chosen", { bubbles: true }));
}

/** Scrolls only if too little of a panel's top shows to see that it has changed. */
function bringIntoSight(panel) {
  if (!panel) return;
  const frame = panel.closest(".inspector") ?? panel;
  const { top } = frame.getBoundingClientRect();
  frame.scrollTop = 0;
  if (top >= 0 && top <= innerHeight - LEAST_IN_SIGHT) return;
  frame.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const choice = event.target.closest("[data-choice]")?.dataset.choice;
  const scope = choice && event.target.closest(`[data-scope="${choice.split(":")[0]}"]`);
  if (!scope) return;
  choose(scope, choice);
  // From the keyboard, scrolling would take the focus out of sight.
  if (event.isTrusted) bringIntoSight(scope.querySelector(`[data-panel="${choice}"]`));
});

document.addEventListener("keydown", (event) => {
  const list = event.target.closest('[role="tablist"]');
  if (!list || event.altKey || event.ctrlKey || event.metaKey) return;
  const tabs = [...list.querySelectorAll('[role="tab"]:not([hidden])')];
  const at = tabs.indexOf(event.target);
  const places = { Home: 0, End: tabs.length - 1, Enter: at, " ": at };
  const next = tabs[places[event.key] ?? at + MOVES[event.key]];
  if (next) {
    event.preventDefault();
    next.focus();
    next.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
});
