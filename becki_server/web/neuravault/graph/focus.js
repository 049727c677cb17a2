// What the user has chosen in the graph: it is lit, flown to, and explained in the panel.

import { detailEvents, showGroup, showRow } from "../detail.js";
import { element } from "../dom.js";
import { attempt } from "../messages.js";
import { counted } from "../phrases.js";
import { isEntry } from "./loaded.js";

const asRow = ({ id, label, at, ...rest }) => ({
  ...rest,
  row_id: id,
  content: label,
  occurred_at: at,
});

export class Focus {
  #loaded;
  #scene;
  #view;
  // By id, as each load makes the nodes anew.
  #chosen;
  #group = [];

  /** `view.redraw` shows what is loaded, and `view.reveal` lifts the filters that hide an entry. */
  constructor(loaded, scene, view) {
    [this.#loaded, this.#scene, this.#view] = [loaded, scene, view];
    detailEvents.addEventListener("close", () => this.#set());
  }

  light() {
    const { nodes } = this.#loaded;
    const chosen = nodes.get(this.#chosen);
    const group = this.#group.map((id) => nodes.get(id)).filter(Boolean);
    const lit = chosen ? [chosen, ...chosen.neighbours] : group;
    this.#scene.light(new Set(lit), chosen);
    return lit;
  }

  choose(node) {
    if (isEntry(node)) return this.chooseRow(node.id);
    if (node.kind === "entity") {
      const entries = [...node.neighbours].filter(isEntry);
      this.#set(node.id);
      this.#list(node.label, `Named by ${counted(entries.length, "loaded entry")}.`, entries);
      return this.#scene.flyTo(this.light(), node);
    }
    const note = `${counted(node.members.length, "entry")} in the graph.`;
    return this.pointOut(node.label, note, node.members);
  }

  /** Also a row that is not loaded, or that has no place in the graph. */
  chooseRow = (rowId, { keepFocus } = {}) => {
    const expand = () => attempt(() => this.#approach(rowId, true));
    const isPartial = this.#loaded.next("");
    const action = isPartial && element("button", { onclick: expand }, "Load its neighbours");
    this.#set(rowId);
    showRow(rowId, { choose: this.chooseRow, action, keepFocus });
    return attempt(() => this.#approach(rowId, !this.#loaded.nodes.has(rowId)));
  };

  pointOut = (title, note, nodes) => {
    this.#set(undefined, nodes);
    this.#list(title, note, nodes);
    this.#scene.flyTo(this.light());
  };

  async #approach(rowId, mustLoad) {
    if (mustLoad) {
      await this.#loaded.around(rowId);
      this.#view.redraw();
    }
    const node = this.#loaded.nodes.get(rowId);
    if (!node || this.#chosen !== rowId) return;
    this.#view.reveal(node);
    this.#scene.flyTo(this.light(), node);
  }

  #list(title, note, nodes) {
    showGroup(title, note, nodes.map(asRow), this.chooseRow);
  }

  #set(chosen, group = []) {
    [this.#chosen, this.#group] = [chosen, group.map((node) => node.id)];
    this.light();
  }
}
