// One setting or table size. The server lists the stops of its track, and the regions among them.

import { byId, element } from "./dom.js";
import { hold, state } from "./state.js";

const HUES = [255, 150, 60, 305, 195, 105, 345];

export class Slider {
  constructor() {
    this.root = byId("slider").content.firstElementChild.cloneNode(true);
    this.range = this.part('[type="range"]');
    this.range.addEventListener("input", () => this.moveTo(this.range.valueAsNumber, false));
    this.range.addEventListener("change", () => this.moveTo(this.range.valueAsNumber));
    this.range.addEventListener("keydown", (event) => this.jump(event));
    this.part(".choices").addEventListener("change", ({ target }) => this.moveTo(+target.value));
    this.part(".value").addEventListener("change", ({ target }) => this.type(target.value.trim()));
    this.part(".home").addEventListener("click", () => this.release());
    this.part(".below").addEventListener("click", () => this.moveTo(this.region().first - 1));
    this.part(".above").addEventListener("click", () => this.moveTo(this.region().last + 1));
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  update(track) {
    this.track = track;
    this.root.dataset.axis = track.name;
    Object.assign(this.part(".name"), {
      textContent: track.label,
      title: `${track.label}: ${track.summary}`,
    });
    for (const input of this.root.querySelectorAll("input, select")) input.ariaLabel = track.label;
    this.part(".home").title = `Back to ${track.home}`;
    this.part(".home").ariaLabel = this.part(".home").title;
    this.part(".choices").hidden = !track.listed;
    this.part(".value").hidden = track.listed;
    this.part(".groove").hidden = track.listed;
    for (const flip of this.root.querySelectorAll(".flip")) {
      flip.hidden = track.listed || track.regions.length < 2;
    }
    if (track.listed) {
      const options = track.values.map((value, stop) => new Option(value, stop));
      if (track.homeStop < 0) options.unshift(new Option("unset", -1));
      this.part(".choices").replaceChildren(...options);
    } else {
      this.range.max = track.values.length - 1;
      this.part(".regions").replaceChildren(...track.regions.map((one, at) => this.band(one, at)));
    }
    this.show(track.now);
  }

  /** A flip lies halfway between the last stop of one region and the first of the next. */
  band({ first, last, rejected }, at) {
    const band = element("span", { className: rejected ? "rejected" : "tinted" });
    band.style.flexGrow = Math.min(last + 0.5, this.range.max) - Math.max(first - 0.5, 0) || 1;
    if (!rejected) band.style.setProperty("--hue", HUES[at % HUES.length]);
    return band;
  }

  region() {
    return this.track.regions.find(({ last }) => this.stop <= last);
  }

  show(stop) {
    const { name, labels, values, regions } = this.track;
    this.stop = stop;
    this.range.value = Math.max(stop, 0);
    this.range.ariaValueText = labels[stop] ?? "unset";
    this.part(".choices").value = stop;
    Object.assign(this.part(".value"), { value: labels[stop] ?? "", title: values[stop] ?? "" });
    this.root.classList.toggle("unset", stop < 0);
    this.root.classList.toggle("held", name in state.hold);
    this.part(".home").hidden = !(name in state.hold);
    const here = this.region();
    const next = regions[regions.indexOf(here) + 1];
    this.showFlip(".below", "◂", here.first - 1, here.falling);
    this.showFlip(".above", "▸", here.last + 1, next?.rising);
  }

  showFlip(selector, arrow, stop, effect) {
    const { labels, values } = this.track;
    const button = this.part(selector);
    // An unset value is nowhere on the track, so no flip is next to it.
    button.disabled = this.stop < 0 || !(stop in values);
    const none = this.stop < 0 ? "" : `${arrow} no flip`;
    const what = effect || "another plan";
    button.textContent = button.disabled ? none : `${arrow} at ${labels[stop]}, ${what}`;
    button.title = button.disabled ? "" : `At ${values[stop]}, ${what}`;
  }

  moveTo(stop, settled = true) {
    const { name, values, homeStop } = this.track;
    hold({ [name]: stop === homeStop ? null : values[stop] }, settled);
    this.show(stop);
  }

  type(text) {
    hold({ [this.track.name]: text || null });
    this.part(".home").hidden = !text;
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
