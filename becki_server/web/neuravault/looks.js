// The shape and colour of each kind, as in the app. No two kinds differ by colour alone.

import { drawing } from "./dom.js";

export const COLOURS = {
  violet: "#a394ff",
  blue: "#6cb6ff",
  pink: "#f59ac6",
  green: "#7fd49a",
  yellow: "#f0c674",
  red: "#ff8585",
  ink: "#e3e1ee",
  muted: "#9794ad",
};

// Paths in a square of this side, filled by the even-odd rule.
export const SHAPE_SIDE = 16;
const disc = (r) => `M${8 - r} 8a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const look = (colour, shape) => ({ colour: COLOURS[colour], shape });

export const ENTRY_LOOKS = {
  decision: look("green", "M8 1 15 8 8 15 1 8z"),
  dead_end: look("red", "M4 1.8l4 4 4-4L14.2 4l-4 4 4 4L12 14.2l-4-4-4 4L1.8 12l4-4-4-4z"),
  commitment: look("yellow", "M2.5 2.5h11v11h-11zM5 5v6h6V5z"),
  open_loop: look("yellow", disc(6.3) + disc(3.8)),
  fact: look("violet", disc(4.6)),
  insight: look("violet", "M8 0Q9.3 6.7 16 8 9.3 9.3 8 16 6.7 9.3 0 8 6.7 6.7 8 0z"),
  preference: look("pink", "M8 14.5 2.2 8.4A3.7 3.7 0 0 1 8 3.9a3.7 3.7 0 0 1 5.8 4.5z"),
  message: look("pink", "M2 2 15 8 2 14 5 8z"),
  scratch: look("violet", "M2 6.5h12v3H2z"),
  page: look("violet", "M3 1.5h6l4 4v9H3z"),
};

export const LOOKS = {
  ...ENTRY_LOOKS,
  project: look("violet", disc(7.8) + disc(7.2) + disc(4.4)),
  entity: look("blue", "M8 2 14.5 13.5h-13z"),
  passage: look("blue", "M2 3h12v2H2zM2 7h12v2H2zM2 11h8v2H2z"),
};

export const STATUSES = ["current", "open", "resolved", "superseded", "expired"];
export const isPast = ({ status }) => ["resolved", "superseded", "expired"].includes(status);

/** `dash` is the length of a stroke and of the gap after it, in pixels. */
export const LINES = {
  similar: { name: "Similar in meaning", colour: COLOURS.violet },
  supersedes: { name: "Replaces", colour: COLOURS.pink, hasArrow: true },
  link: { name: "Linked", colour: COLOURS.ink, dash: [6, 4] },
  mentions: { name: "Mentions an entity", colour: COLOURS.blue, dash: [1.5, 3.5] },
};

export const lookOf = (kind) => LOOKS[kind] ?? LOOKS.passage;

export function mark(row) {
  const { shape, colour } = lookOf(row.kind);
  const fill = isPast(row) ? COLOURS.muted : colour;
  return drawing(SHAPE_SIDE, SHAPE_SIDE, shape, { class: "mark", fill, "fill-rule": "evenodd" });
}
