// Zooms and pans the graph of a plan, and keeps the chosen step in sight.

const STEP = 1.25;
const LARGEST = 3;

export function setScale(viewport, scale) {
  viewport.dataset.scale = scale;
  viewport.style.setProperty("--scale", scale);
}

/** Scrolls the viewport alone, where scrollIntoView would move the page too. */
function reveal(root) {
  for (const step of root.querySelectorAll('.viewport [aria-selected="true"]')) {
    const viewport = step.closest(".viewport");
    const [box, view] = [step, viewport].map((element) => element.getBoundingClientRect());
    if (box.left < view.left || box.right > view.right) {
      viewport.scrollLeft += (box.left + box.right - view.left - view.right) / 2;
    }
    if (box.top < view.top || box.bottom > view.bottom) {
      viewport.scrollTop += (box.top + box.bottom - view.top - view.bottom) / 2;
    }
  }
}

function zoom(viewport, way) {
  const picture = viewport.querySelector(".picture");
  if (!picture) return;
  const { width, height } = picture.viewBox.baseVal;
  const now = picture.getBoundingClientRect().width / width;
  const fit = Math.min(1, (viewport.offsetWidth - 2) / width, (viewport.offsetHeight - 2) / height);
  const scale = { in: Math.min(now * STEP, LARGEST), out: Math.max(now / STEP, fit), fit }[way];
  const x = (viewport.scrollLeft + viewport.clientWidth / 2) / viewport.scrollWidth;
  const y = (viewport.scrollTop + viewport.clientHeight / 2) / viewport.scrollHeight;
  setScale(viewport, scale);
  viewport.scrollLeft = x * viewport.scrollWidth - viewport.clientWidth / 2;
  viewport.scrollTop = y * viewport.scrollHeight - viewport.clientHeight / 2;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-zoom]");
  if (button) zoom(button.closest(".canvas").querySelector(".viewport"), button.dataset.zoom);
});

document.addEventListener("pointermove", (event) => {
  if (event.buttons === 1 && event.pointerType === "mouse") {
    event.target.closest(".viewport")?.scrollBy(-event.movementX, -event.movementY);
  }
});

document.addEventListener("chosen", (event) => reveal(event.target.closest("[data-scope]")));
document.addEventListener("shown", (event) => reveal(event.target));
document.addEventListener("toggle", (event) => reveal(event.target), true);
reveal(document);
