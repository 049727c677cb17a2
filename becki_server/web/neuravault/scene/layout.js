// Where nodes lie: projects side by side, and entries round them as their edges pull.

export const NO_LAYOUT = { nodes: new Map(), edgeCount: 0, drift: 0, isSettled: true };

const TICKS = 110;
// When less than this share of the graph is new, what the user has been looking at stays put.
const NEW_SHARE = 0.15;
const FLATTENING = 0.16;
const GOLDEN_ANGLE = 2.39996;
const PULLS = { similar: 0.55, supersedes: 1, link: 0.7, mentions: 0.25 };
const LENGTHS = { similar: 30, supersedes: 38, link: 40, mentions: 44 };

export const radiusOf = (anchor) => 26 + 13 * Math.sqrt(anchor.members.length);

/** From 0 to 1, and the same each time, so that a vault keeps its shape between visits. */
function chance(text) {
  let hash = 2166136261;
  for (const letter of text) hash = Math.imul(hash ^ letter.codePointAt(0), 16777619);
  return (Math.imul(hash ^ (hash >>> 15), 2246822519) >>> 0) / 2 ** 32;
}

function scatter(node, centre, distance) {
  const height = 2 * chance(`y${node.label}`) - 1;
  const turn = 2 * Math.PI * chance(`x${node.label}`);
  const across = distance * Math.sqrt(1 - height ** 2);
  node.x = centre.x + across * Math.cos(turn);
  node.y = centre.y + distance * height;
  node.z = centre.z + across * Math.sin(turn);
}

const pin = (node, { x, y, z }) => Object.assign(node, { x, y, z, fx: x, fy: y, fz: z });

/** The largest first, each at the first free place of a wide spiral. */
function placeAnchors(anchors) {
  const placed = [];
  let step = 0;
  for (const anchor of anchors.toSorted((one, other) => radiusOf(other) - radiusOf(one))) {
    const isClear = (other) =>
      Math.hypot(anchor.x - other.x, anchor.y - other.y) >
      0.98 * (radiusOf(anchor) + radiusOf(other));
    do {
      const [distance, turn] = [16 * Math.sqrt(step), GOLDEN_ANGLE * step++];
      const z = 0.9 * distance * (chance(anchor.label) - 0.5);
      pin(anchor, { x: 1.9 * distance * Math.cos(turn), y: distance * Math.sin(turn), z });
    } while (!placed.every(isClear));
    placed.push(anchor);
  }
}

/**
 * Gives each node a place to start from, and returns the layout. `before` is the last one. Its
 * `drift` counts what has changed since every node was last free to move.
 */
export function seed(nodes, edges, before) {
  const anchors = nodes.filter((node) => node.kind === "project");
  const added = nodes.filter((node) => !before.nodes.has(node.id));
  const drift = before.drift + added.length + Math.abs(edges.length - before.edgeCount);
  const isSmall =
    drift <= NEW_SHARE * (nodes.length + edges.length) &&
    added.every((node) => node.kind !== "project");
  const isKept = before.isSettled && isSmall;
  if (isKept) {
    for (const node of nodes) if (before.nodes.has(node.id)) pin(node, before.nodes.get(node.id));
  } else {
    placeAnchors(anchors);
  }
  const loose = isKept ? added : nodes.filter((node) => node.kind !== "project");
  for (const node of loose)
    if (node.anchor) scatter(node, node.anchor, 0.7 * radiusOf(node.anchor));
  for (const node of loose) {
    const beside = [...node.neighbours].find((other) => other.anchor);
    if (!node.anchor) scatter(node, beside ?? { x: 0, y: 0, z: 0 }, LENGTHS.mentions);
  }
  return {
    nodes: new Map(nodes.map((node) => [node.id, node])),
    edgeCount: edges.length,
    drift: isKept ? drift : 0,
    ticks: loose.length ? TICKS : 0,
    isSettled: false,
  };
}

/** The edges, and a tie from each entry to its anchor. */
export const springs = (nodes, edges) => [
  ...edges.map(({ source, target, type }) => {
    const isAcross = source.anchor && target.anchor && source.anchor !== target.anchor;
    const crowd = Math.min(source.neighbours.size, target.neighbours.size);
    const pull = isAcross ? 0.001 : PULLS[type] / crowd;
    return { source: source.id, target: target.id, length: LENGTHS[type], pull };
  }),
  ...nodes
    .filter((node) => node.anchor)
    .map((node) => {
      const length = radiusOf(node.anchor) * (0.4 + 0.5 * chance(node.label));
      return { source: node.anchor.id, target: node.id, length, pull: 0.25 };
    }),
];

/** A ball of nodes hides its own middle, so each project is pressed a little towards a lens. */
function flattening() {
  let entries = [];
  const force = (heat) => {
    for (const node of entries) node.vz -= FLATTENING * heat * (node.z - node.anchor.z);
  };
  force.initialize = (nodes) => (entries = nodes.filter((node) => node.anchor));
  return force;
}

export function setForces(graph) {
  graph.d3Force("flattening", flattening());
  graph
    .d3Force("center", null)
    .d3AlphaDecay(1 - 0.01 ** (1 / TICKS))
    .cooldownTime(Infinity);
  graph
    .d3Force("charge")
    .strength((node) => (node.kind === "project" ? -260 : -44))
    .theta(1.3)
    .distanceMax(110);
  graph
    .d3Force("link")
    .distance((spring) => spring.length)
    .strength((spring) => spring.pull);
}
