// The address names the scenario and the tab, so that a reload, a link and Back all lead there.

export function address() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function linkTo(scenario, tab) {
  const fields = String(new URLSearchParams({ scenario, tab }));
  return `#${fields.replaceAll("%2F", "/").replaceAll("%3A", ":")}`;
}

export function go(scenario, tab) {
  location.hash = linkTo(scenario, tab);
}
