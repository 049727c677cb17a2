// Which kinds, statuses and project the graph shows. The boxes are also the legend of its nodes.

import { byId, element, fill, offer } from "../dom.js";
import { ENTRY_LOOKS, STATUSES, mark } from "../looks.js";
import { capital, named, number, plural } from "../phrases.js";

/** A box for each value of a field that some entry has. */
class Boxes {
  #boxes = new Map();

  constructor(holder, field, values, describe, onChange) {
    this.field = field;
    for (const value of values) {
      const box = element("input", { type: "checkbox", checked: true, onchange: onChange });
      const count = element("span.count");
      const label = element("label.choice", { hidden: true }, box, describe(value), " ", count);
      this.#boxes.set(value, { box, count, label });
      holder.append(label);
    }
  }

  count(entries) {
    for (const [value, { count, label }] of this.#boxes) {
      const total = entries.filter((entry) => entry[this.field] === value).length;
      fill(count, number(total));
      label.hidden = !total;
    }
  }

  boxOf = (entry) => this.#boxes.get(entry[this.field])?.box ?? { checked: true };
}

export class Filters {
  #project = byId("graph-project");
  #groups;

  constructor({ onChange, onProject }) {
    const kind = (own) => [mark({ kind: own }), capital(plural(named(own)))];
    this.#groups = [
      new Boxes(byId("graph-kinds"), "kind", Object.keys(ENTRY_LOOKS), kind, onChange),
      new Boxes(byId("graph-statuses"), "status", STATUSES, capital, onChange),
    ];
    this.#project.onchange = onProject;
    this.offerProjects([]);
  }

  get project() {
    return this.#project.value;
  }

  offerProjects(names) {
    offer(this.#project, [["", "All projects"], ...names.map((name) => [name, name])]);
  }

  count(entries) {
    const own = entries.filter((entry) => this.#isInProject(entry));
    for (const group of this.#groups) group.count(own);
  }

  admits(entry) {
    return this.#isInProject(entry) && this.#groups.every((group) => group.boxOf(entry).checked);
  }

  /** Lifts whichever filters would hide it. */
  admit(entry) {
    if (!this.#isInProject(entry)) this.#project.value = "";
    for (const group of this.#groups) group.boxOf(entry).checked = true;
  }

  #isInProject(entry) {
    return !this.project || entry.project === this.project;
  }
}
