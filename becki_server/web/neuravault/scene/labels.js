// Words beside the nodes that matter most, as many as fit without touching. They are page text,
// so any script reads well at any zoom.

import { element } from "../dom.js";
import { isPast } from "../looks.js";

const WIDEST = 280;
const HEIGHT = 22;
const GAP = 6;
const MOST_TRIED = 400;
const MOST_SHOWN = 40;
// Pixels round the label of a node that nobody asked for, once so many nodes are in view.
const FULL = 150;
const [ROOM_ACROSS, ROOM_UP] = [80, 72];
const CELL = 8;

const ruler = document.createElement("canvas").getContext("2d");

const touches = (one, other, across, up) =>
  one.left - across < other.left + other.width &&
  other.left - across < one.left + one.width &&
  Math.abs(one.middle - other.middle) < HEIGHT + up;

const covers = (box, x, y) => touches(box, { left: x, middle: y, width: 0 }, 0, -HEIGHT / 2);

const isInside = ({ left, middle, width }, free) =>
  left >= free.left && left + width <= free.right && middle >= free.top && middle <= free.bottom;

/** Gives a function that counts the nodes which a box would hide. */
function crowdOf(spots) {
  const cell = (pixels) => Math.floor(pixels / CELL);
  const taken = new Set();
  for (const { x, y, radius } of spots) {
    const reach = radius > CELL ? [-radius / 2, radius / 2] : [0];
    for (const down of reach) taken.add(4096 * cell(y + down) + cell(x));
  }
  return ({ left, middle, width }) => {
    let count = 0;
    for (let row = cell(middle - HEIGHT / 2 - 3); row <= cell(middle + HEIGHT / 2 + 3); row++) {
      for (let at = cell(left); at <= cell(left + width); at++) count += taken.has(4096 * row + at);
    }
    return count;
  };
}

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
    return this.#boxes.find((box) => covers(box, x, y))?.spot.node;
  }

  /** `spots` are the nodes on the screen. The labels stay inside `free`. */
  place(spots, free, { hovered, chosen, lit }) {
    const urgency = ({ node }) =>
      node === hovered || node === chosen ? 3 : node.kind === "project" ? 2 : +lit.has(node);
    const ranked = spots
      .filter((spot) => spot.x > free.left && spot.x < free.right && (!lit.size || urgency(spot)))
      .map((spot) => ({ spot, urgency: urgency(spot), worth: this.#worth(spot) }))
      .sort((one, other) => other.urgency - one.urgency || other.worth - one.worth);

    const hiddenBy = crowdOf(lit.size ? ranked.map(({ spot }) => spot) : spots);
    const fullness = Math.min(1, spots.length / FULL);
    // In a large graph there is no gap to be found.
    const mayHide = Math.floor(spots.length / MOST_TRIED);

    this.#boxes = [];
    for (const { spot, urgency } of ranked.slice(0, MOST_TRIED)) {
      // Pointing at a node must not rearrange the other labels.
      const others = this.#boxes.filter((box) => box.spot.node !== hovered || box.isChosen);
      const room = urgency ? [GAP, 1] : [ROOM_ACROSS * fullness, ROOM_UP * fullness];
      const places = this.#placesFor(spot, free)
        .map((own) => ({ ...own, hides: hiddenBy(own) }))
        .sort((one, other) => one.hides - other.hides);
      const box = places.find(
        (own) =>
          (urgency || own.hides <= mayHide) &&
          isInside(own, free) &&
          !others.some(({ isChosen, spot }) => isChosen && covers(own, spot.x, spot.y)) &&
          !others.some((other) => touches(own, other, ...(other.isProject ? [GAP, 8] : room))),
      );
      const place = box ?? (urgency === 3 && places[0]);
      if (place) this.#boxes.push({ ...place, spot, isChosen: spot.node === chosen });
      if (this.#boxes.length === MOST_SHOWN) break;
    }
    this.#draw(hovered);
  }

  #worth({ node, radius }) {
    const isShown = this.#elements.has(node.id);
    return radius * (isPast(node) ? 0.5 : 1) * (node.pinned ? 2 : 1) * (isShown ? 1.15 : 1);
  }

  #placesFor({ node, x, y, radius }, free) {
    if (!this.#widths.has(node)) this.#widths.set(node, ruler.measureText(node.label).width);
    const isProject = node.kind === "project";
    const width = Math.min(WIDEST, this.#widths.get(node) * (isProject ? 1.35 : 1) + 16);
    const centred = Math.max(free.left, Math.min(x - width / 2, Math.floor(free.right - width)));
    if (isProject) return [{ left: centred, middle: y + radius + 16, width, isProject }];
    const lefts = [x + radius + GAP, x - radius - GAP - width];
    const middles = [1, -1].map((way) => y + way * (radius + GAP + HEIGHT / 2));
    return [
      ...lefts.map((left) => ({ left, middle: y, width })),
      ...middles.map((middle) => ({ left: centred, middle, width })),
    ];
  }

  /** Each element lies on its node, and holds the words at an offset. */
  #draw(hovered) {
    const before = this.#elements;
    this.#elements = new Map();
    for (const { spot, left, middle, width, isChosen, isProject } of this.#boxes) {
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
      words.translate = `${Math.round(left - x)}px ${Math.round(middle - y - HEIGHT / 2)}px`;
      words.width = `${Math.ceil(width)}px`;
      this.#elements.set(node.id, label);
    }
    for (const [id, label] of before) if (!this.#elements.has(id)) label.remove();
  }
}
