// The part of the vault's graph that the page has asked for so far.

import { postInVault } from "../vault.js";

const NO_PROJECT = { id: "no-project", kind: "project", label: "No project", isMadeUp: true };
const NEIGHBOURHOODS_KEPT = 20;

export const isEntry = (node) => node.kind !== "project" && node.kind !== "entity";

export class Loaded {
  withEntities = false;
  // Each request that was made, with its reply.
  #parts = [];
  #turn = Promise.resolve();

  constructor() {
    this.#join();
  }

  /** What to ask for more of a project, or with "" of the vault. Null once all is loaded. */
  next(project) {
    const last = (name) => this.#parts.findLast(({ asked }) => asked.project === name)?.reply;
    const [own, whole] = [last(project), last("")];
    if ([own, whole].some((reply) => reply && !reply.next_cursor)) return null;
    return { project, cursor: own?.next_cursor ?? "" };
  }

  more(project) {
    return this.#inTurn(async () => {
      const asked = this.next(project);
      if (asked) this.#parts.push(await this.#ask(asked));
    });
  }

  around(rowId) {
    return this.#inTurn(async () => void this.#parts.push(await this.#ask({ around: rowId })));
  }

  /** Asks for it all again, so that what was forgotten or has changed goes. */
  refresh() {
    return this.#inTurn(async () => {
      const pages = this.#parts.filter(({ asked }) => !asked.around);
      const neighbourhoods = this.#parts.filter(({ asked }) => asked.around);
      const parts = [];
      for (const { asked } of [...pages, ...neighbourhoods.slice(-NEIGHBOURHOODS_KEPT)]) {
        const before = parts.findLast((part) => part.asked.project === asked.project);
        const cursor = asked.cursor && before?.reply.next_cursor;
        if (asked.cursor && !cursor) continue;
        try {
          parts.push(await this.#ask({ ...asked, cursor }));
        } catch (error) {
          if (error.code !== "NOT_FOUND") throw error;
        }
      }
      this.#parts = parts;
    });
  }

  async #ask(asked) {
    return { asked, reply: await postInVault("graph", { ...asked, entities: this.withEntities }) };
  }

  #inTurn(change) {
    const done = this.#turn.then(change).then(() => this.#join());
    this.#turn = done.catch(() => {});
    return done;
  }

  #join() {
    const replies = this.#parts.map(({ reply }) => reply);
    const all = (field, key) => [
      ...new Map(replies.flatMap((reply) => reply[field]).map((own) => [key(own), own])).values(),
    ];
    this.nodes = anchored(all("nodes", (node) => node.id));
    this.entries = [...this.nodes.values()].filter(isEntry);
    this.edges = all("edges", ({ type, source, target }) => `${type} ${[source, target].sort()}`)
      .map((edge) => ({
        ...edge,
        source: this.nodes.get(edge.source),
        target: this.nodes.get(edge.target),
      }))
      .filter(({ source, target }) => source && target && source !== target);
    for (const { source, target } of this.edges) {
      source.neighbours.add(target);
      target.neighbours.add(source);
    }
    this.clusters = distinct(replies.flatMap((reply) => reply.dead_end_clusters));
    this.total = Math.max(replies[0]?.total ?? 0, this.entries.length);
    this.isBuilding = Boolean(replies[0]?.building);
  }
}

/** Each reply finds its own, so a later one may name a part of an earlier one again. */
function distinct(clusters) {
  const seen = new Set();
  return clusters.filter(({ ids }) => {
    const isNew = !ids.some((id) => seen.has(id));
    for (const id of ids) seen.add(id);
    return isNew;
  });
}

/** By id. Each entry gets its `anchor`, and each anchor its `members`. */
function anchored(given) {
  const nodes = [...given, NO_PROJECT].map((node) => ({
    ...node,
    time: node.at && Date.parse(node.at),
    neighbours: new Set(),
    members: [],
  }));
  const projects = nodes.filter((node) => node.kind === "project" && !node.isMadeUp);
  const anchors = new Map(projects.map((node) => [node.label, node]));
  for (const entry of nodes.filter(isEntry)) {
    entry.anchor = anchors.get(entry.project) ?? nodes.at(-1);
    entry.anchor.members.push(entry);
  }
  const kept = nodes.filter((node) => node.kind !== "project" || node.members.length);
  return new Map(kept.map((node) => [node.id, node]));
}
