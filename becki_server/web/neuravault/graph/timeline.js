// The slider that hides what came after a day, and plays the vault's growth.

import { byId, drawing, say } from "../dom.js";
import { day } from "../phrases.js";

const PLAY_MS = 12_000;
const BARS = 96;

export class Timeline {
  #slider = byId("time");
  #button = byId("play");
  #end = Number(this.#slider.max);
  #first = 0;
  #last = 0;
  #frame;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
    this.#button.onclick = () => (this.#frame ? this.stop() : this.#play());
    this.#slider.oninput = () => {
      this.stop();
      this.#moved();
    };
  }

  /** The latest time that is shown. */
  get until() {
    return this.#first + ((this.#last - this.#first) * this.#slider.valueAsNumber) / this.#end;
  }

  span(entries) {
    const times = entries.map((entry) => entry.time).sort((one, other) => one - other);
    [this.#first, this.#last] = [times[0] ?? 0, times.at(-1) ?? 0];
    const bars = new Array(BARS).fill(0);
    const length = this.#last - this.#first + 1;
    for (const time of times) bars[Math.floor(((time - this.#first) / length) * BARS)] += 1;
    const tallest = Math.max(1, ...bars);
    const path = bars.map((count, at) => `M${at + 0.2} 1v${-Math.sqrt(count / tallest)}h.6V1z`);
    const chart = drawing(BARS, 1, path.join(""), { preserveAspectRatio: "none" });
    this.#slider.previousElementSibling?.remove();
    this.#slider.before(chart);
    this.#describe();
  }

  admit(entry) {
    if (entry.time <= this.until) return;
    this.stop();
    this.#slider.value = this.#end;
    this.#describe();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    this.#showPlaying(false);
  }

  #play() {
    const share = (this.#slider.valueAsNumber % this.#end) / this.#end;
    const began = performance.now() - share * PLAY_MS;
    const step = () => {
      const before = this.#slider.value;
      this.#slider.value = ((performance.now() - began) / PLAY_MS) * this.#end;
      this.#frame = requestAnimationFrame(step);
      if (this.#slider.value !== before) this.#moved();
      if (this.#slider.valueAsNumber === this.#end) this.stop();
    };
    this.#showPlaying(true);
    step();
  }

  #showPlaying(isPlaying) {
    this.#button.ariaPressed = isPlaying;
    // Or a screen reader would read out every step.
    byId("shown").ariaLive = isPlaying ? "off" : "polite";
  }

  #moved() {
    this.#describe();
    this.#onChange();
  }

  #describe() {
    this.#slider.ariaValueText = `Until ${day(this.until)}`;
    say(byId("day"), day(this.until));
    byId("track").style.setProperty("--passed", `${(100 * this.#slider.value) / this.#end}%`);
  }
}
