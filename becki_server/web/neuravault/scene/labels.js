// Words beside the nodes that matter most, as many as fit without touching. They are page text,
// so any script reads well at any zoom.

import { element } from "../dom.js";
import { isPast } from "../looks.js";

const WIDEST = 230;
const HEIGHT = 22;
const GAP = 6;
const MOST_TRIED = 400;
const MOST_SHOWN = 40;
// Round the label of a node that nobody asked for, in pixels.
const [ROOM_ACROSS, ROOM_UP] = [70, 64];

const ruler = document.createElement("canvas").getContext("2d");

const touches = (one, other, across, up) =>
  one.left - across < other.left + other.width &&
  other.left - across < one.left + one.width &&
  Math.abs(one.top - other.top) < HEIGHT + up;

export class Labels {
  #holder;
  #elements = new Map();
  #widths = new WeakMap();
  #boxes = [];

  constructor(holder) {
    this.#holder = holder;
    ruler.font = `12px ${getComputedStyle(holder).fontFamily}`;
  }

  /** The node whose label is at this point. */
  at(x, y) {
    return this.#boxes.find((box) => touches(box, { left: x, top: y, width: 0 }, 0, -HEIGHT / 2))
      ?.spot.node;
  }

  /** `spots` are the nodes on the screen. The labels stay inside `free`. */
  place(spots, free, { hovered, chosen, lit }) {
    const urgency = ({ node }) =>
      node === hovered || node === chosen ? 3 : node.kind === "project" ? 2 : +lit.has(node);
    const ranked = spots
      .filter((spot) => !lit.size || urgency(spot))
      .map((spot) => ({ spot, urgency: urgency(spot), worth: this.#worth(spot) }))
      .sort((one, other) => other.urgency - one.urgency || other.worth - one.worth);

    this.#boxes = [];
    for (const { spot, urgency } of ranked.slice(0, MOST_TRIED)) {
      // Pointing at a node must not rearrange the other labels.
      const others = this.#boxes.filter((box) => box.spot.node !== hovered || box.isChosen);
      const room = urgency ? [GAP, 1] : [ROOM_ACROSS, ROOM_UP];
      const box = this.#placesFor(spot).find(
        (own) =>
          own.left >= free.left &&
          own.left + own.width <= free.right &&
          own.top >= free.top &&
          own.top <= free.bottom &&
          !others.some((other) => touches(own, other, ...(other.isProject ? [GAP, 8] : room))),
      );
      const place = box ?? (urgency === 3 && this.#placesFor(spot)[0]);
      if (place) this.#boxes.push({ ...place, spot, isChosen: spot.node === chosen });
      if (this.#boxes.length === MOST_SHOWN) break;
    }
    this.#draw(hovered);
  }

  #worth({ node, radius }) {
    const isShown = this.#elements.has(node.id);
    return radius * (isPast(node) ? 0.5 : 1) * (node.pinned ? 2 : 1) * (isShown ? 1.15 : 1);
  }

  #placesFor({ node, x, y, radius }) {
    if (!this.#widths.has(node)) this.#widths.set(node, ruler.measureText(node.label).width);
    const isProject = node.kind === "project";
    const width = Math.min(WIDEST, this.#widths.get(node) * (isProject ? 1.35 : 1) + 16);
    if (isProject) return [{ left: x - width / 2, top: y + radius + 16, width, isProject }];
    const lefts = [x + radius + GAP, x - radius - GAP - width];
    const below = { left: x - width / 2, top: y + radius + GAP + HEIGHT / 2, width };
    return [...lefts.map((left) => ({ left, top: y, width })), below];
  }

  /** Each element lies on its node, and holds the words at an offset. */
  #draw(hovered) {
    const before = this.#elements;
    this.#elements = new Map();
    for (const { spot, left, top, width, isChosen, isProject } of this.#boxes) {
      const { node, x, y, radius } = spot;
      const label = before.get(node.id) ?? this.#holder.appendChild(element("div.label"));
      if (label.textContent !== node.label) {
        label.replaceChildren(element("span", { dir: "auto" }, node.label));
      }
      label.classList.toggle("project", Boolean(isProject));
      label.classList.toggle("chosen", isChosen);
      label.classList.toggle("hovered", node === hovered);
      label.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
      label.style.setProperty("--radius", `${radius}px`);
      const words = label.firstElementChild?.style ?? {};
      words.translate = `${Math.round(left - x)}px ${Math.round(top - y - HEIGHT / 2)}px`;
      words.width = `${Math.ceil(width)}px`;
      this.#elements.set(node.id, label);
    }
    for (const [id, label] of before) if (!this.#elements.has(id)) label.remove();
  }
}
