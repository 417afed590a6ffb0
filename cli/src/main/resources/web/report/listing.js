// Lights the chosen step's stretch of the script, in the listing beside its graph.

const stretches = new Map();

function rangeOf(listing, start, end) {
  const range = new Range();
  const texts = document.createTreeWalker(listing, NodeFilter.SHOW_TEXT);
  let offset = 0;
  for (let text = texts.nextNode(); text && offset < end; text = texts.nextNode()) {
    if (offset <= start) range.setStart(text, Math.min(start - offset, text.length));
    range.setEnd(text, Math.min(end - offset, text.length));
    offset += text.length;
  }
  return range;
}

function light(panel) {
  const listing = panel.closest(".plan")?.querySelector(".listing");
  if (!listing) return;
  const start = Number(panel.dataset.start ?? 0);
  const range = rangeOf(listing, start, Math.max(start + 1, Number(panel.dataset.end ?? 0)));
  const hasPlace = "start" in panel.dataset;
  for (const line of listing.children) {
    line.classList.toggle("lit", hasPlace && range.intersectsNode(line));
  }
  stretches.set(listing, hasPlace ? range : new Range());
  CSS.highlights?.set("step", new Highlight(...stretches.values()));
  const first = listing.querySelector(".lit");
  if (first) listing.scrollTop = first.offsetTop - listing.clientHeight / 3;
}

function lightAll(root) {
  for (const panel of root.querySelectorAll(".inspector > .chosen")) light(panel);
}

document.addEventListener("chosen", (event) => {
  light(event.target);
  lightAll(event.target);
});
document.addEventListener("shown", (event) => {
  for (const listing of stretches.keys()) {
    if (!listing.isConnected) stretches.delete(listing);
  }
  lightAll(event.target);
});
lightAll(document);
