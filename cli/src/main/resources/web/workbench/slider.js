// One setting or table size. The server lists the stops of its track, and the regions among them.
import { ask } from "./api.js";
import { byId, element } from "./dom.js";
import { hold, question, state } from "./state.js";

const HUES = [255, 150, 60, 305, 195, 105, 345];

export class Slider {
  /** The box has the user's text: "typed" until the server has read it, then "sent". */
  #draft = null;

  constructor() {
    this.root = byId("slider").content.firstElementChild.cloneNode(true);
    this.range = this.part('[type="range"]');
    this.box = this.part(".value");
    this.range.addEventListener("input", () => this.moveTo(this.range.valueAsNumber, false));
    this.range.addEventListener("change", () => this.moveTo(this.range.valueAsNumber));
    this.range.addEventListener("keydown", (event) => this.jump(event));
    this.part(".choices").addEventListener("change", ({ target }) => this.moveTo(+target.value));
    this.box.addEventListener("input", () => {
      this.#draft = "typed";
    });
    this.box.addEventListener("change", () => this.submit());
    this.box.addEventListener("blur", () => this.showValue());
    this.box.addEventListener("keydown", ({ key }) => key === "Escape" && this.discardTyping());
    this.part(".home").addEventListener("click", () => this.release());
    this.part(".below").addEventListener("click", () => this.cross(this.region().first - 1));
    this.part(".above").addEventListener("click", () => this.cross(this.region().last + 1));
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  update(track, mayFlip) {
    this.track = track;
    if (this.#draft === "sent") this.#draft = null;
    this.root.dataset.axis = track.name;
    Object.assign(this.part(".name"), {
      textContent: track.label,
      title: `${track.label}: ${track.summary}`,
    });
    for (const input of this.root.querySelectorAll("input, select")) input.ariaLabel = track.label;
    this.part(".home").title = `Back to ${track.home}`;
    this.part(".home").ariaLabel = this.part(".home").title;
    this.part(".choices").hidden = !track.listed;
    this.box.hidden = track.listed;
    this.part(".groove").hidden = track.listed;
    // Once there, the lines keep their room.
    if (mayFlip && !track.listed) this.part(".flips").hidden = false;
    if (track.listed) {
      const options = track.values.map((value, stop) => new Option(value || "empty", stop));
      if (track.homeStop < 0) options.unshift(new Option("unset", -1));
      this.part(".choices").replaceChildren(...options);
    } else {
      this.range.max = track.values.length - 1;
      this.part(".regions").replaceChildren(...track.regions.map((one, at) => this.band(one, at)));
    }
    this.show(track.now);
  }

  /** A flip lies halfway between the last stop of one region and the first of the next. */
  band({ first, last, rejected, unstable }, at) {
    const band = element("span", { className: rejected ? "rejected" : "tinted" });
    band.classList.toggle("unstable", unstable !== undefined);
    band.style.flexGrow = Math.min(last + 0.5, this.range.max) - Math.max(first - 0.5, 0) || 1;
    if (!rejected) band.style.setProperty("--hue", HUES[at % HUES.length]);
    return band;
  }

  region() {
    return this.track.regions.find(({ last }) => this.stop <= last);
  }

  show(stop) {
    const { name, exact, regions } = this.track;
    this.stop = stop;
    this.range.value = Math.max(stop, 0);
    this.range.ariaValueText = exact[stop] ?? "unset";
    this.part(".choices").value = stop;
    this.showValue();
    this.root.classList.toggle("unset", stop < 0);
    this.root.classList.toggle("held", name in state.hold);
    const here = this.region();
    const [before, next] = [-1, 1].map((step) => regions[regions.indexOf(here) + step]);
    this.showFlip(".below", "◂", before, before?.to, here.falling);
    this.showFlip(".above", "▸", next, next?.from, next?.rising);
    this.part(".rough").title = here.unstable
      ? `Rounding picks one of: ${here.unstable.join("; or ")}`
      : "";
  }

  /** The box has the exact value, so it reads what it shows; the rounded one stands beside it. */
  showValue() {
    const [rough = "", exact = ""] = [this.track.labels[this.stop], this.track.exact[this.stop]];
    const notes = [this.region().unstable && "unstable", rough !== exact && `≈ ${rough}`];
    this.part(".rough").textContent = notes.filter(Boolean).join(", ");
    if (!this.#draft && this.box !== document.activeElement) this.box.value = exact;
  }

  showFlip(selector, arrow, region, value, flip) {
    const button = this.part(selector);
    // An unset value is nowhere on the track, so no flip is next to it.
    const isThere = this.stop >= 0 && region !== undefined;
    const unstable = region?.unstable && `unstable: ${region.unstable.join("; or ")}`;
    const isLeaving = this.region().unstable && "the plan is steady";
    const what = unstable || flip?.what || isLeaving || "go there to see what flips";
    button.ariaDisabled = !isThere;
    const none = this.stop < 0 ? "" : `${arrow} no flip`;
    button.textContent = isThere ? `${arrow} ${value}: ${what}` : none;
    button.title = isThere ? unstable || flip?.why || what : "";
  }

  cross(stop) {
    if (this.stop >= 0 && stop in this.track.values) this.moveTo(stop);
  }

  moveTo(stop, settled = true) {
    const { name, values, homeStop } = this.track;
    hold({ [name]: stop === homeStop ? null : values[stop] }, settled);
    this.discardTyping();
    this.show(stop);
  }

  /** The server reads the text first, so that a bad value stays in its box and harms nothing. */
  async submit() {
    const { name } = this.track;
    const text = this.box.value;
    const isCurrent = () => this.root.isConnected && this.#draft && this.box.value === text;
    if (!isCurrent()) return;
    this.root.ariaBusy = true;
    try {
      const value = text.trim()
        ? await ask("workbench/value", { ...question(), name, texts: text })
        : null;
      if (isCurrent()) {
        this.complain("");
        this.#draft = "sent";
        hold({ [name]: value });
      }
    } catch ({ message }) {
      if (isCurrent()) this.complain(message);
    }
    this.root.ariaBusy = false;
  }

  complain(text) {
    this.box.ariaInvalid = text !== "";
    Object.assign(this.part(".complaint"), { textContent: text, hidden: !text });
  }

  discardTyping() {
    this.#draft = null;
    this.complain("");
    this.box.value = this.track.exact[this.stop] ?? "";
  }

  release() {
    this.moveTo(this.track.homeStop);
    (this.track.listed ? this.part(".choices") : this.range).focus();
  }

  /** Page Up and Page Down go just past the next flip. */
  jump(event) {
    const { first, last } = this.region();
    const stop = { PageUp: last + 1, PageDown: first - 1 }[event.key];
    if (stop === undefined) return;
    event.preventDefault();
    if (stop in this.track.values) this.moveTo(stop);
  }
}
