// The graph's view: joins what is loaded, the controls and the scene.

import { closeDetail } from "../detail.js";
import { byId, fill, say } from "../dom.js";
import { ENTRY_LOOKS } from "../looks.js";
import { attempt, emptyVault, holdsNothing, message } from "../messages.js";
import { counted, number } from "../phrases.js";
import { onPulse } from "../pulse.js";
import { Scene } from "../scene/scene.js";
import { makeSearch } from "../search.js";
import { Filters } from "./filters.js";
import { findingsIn, showFindings } from "./findings.js";
import { Focus } from "./focus.js";
import { showLegend } from "./legend.js";
import { Loaded } from "./loaded.js";
import { Timeline } from "./timeline.js";

const ROOMY = "(min-width: 56rem)";

export function openGraph() {
  const view = new GraphView();
  return () => view.catchUp();
}

class GraphView {
  #loaded = new Loaded();
  #scene = new Scene((node) => (node ? this.#focus.choose(node) : closeDetail()));
  #focus = new Focus(this.#loaded, this.#scene, this);
  #timeline = new Timeline(() => this.#filter());
  #filters = new Filters({
    onChange: () => this.#filter(),
    onProject: () => this.#enterProject(),
  });
  // The vault's latest status, and how far its changes had come at the last load.
  #status;
  #seen;
  #isLoading = false;
  #isStale = true;

  constructor() {
    showLegend();
    byId("options").open = matchMedia(ROOMY).matches;
    byId("fit").onclick = () => this.#showAll();
    byId("more").onclick = () => attempt(() => this.#more());
    byId("entities").onchange = ({ target }) => {
      this.#loaded.withEntities = target.checked;
      attempt(() => this.#loaded.refresh().then(() => this.redraw()));
    };
    makeSearch(byId("graph-search"), {
      label: "Search the graph",
      scope: () => ({ kinds: Object.keys(ENTRY_LOOKS), project: this.#filters.project }),
      choose: this.#focus.chooseRow,
      onBest: (rowId) => this.#focus.chooseRow(rowId, { keepFocus: true }),
    });
    fill(byId("vacant"), message("Loading your memory…"));
    onPulse(({ status, projects }) => {
      this.#status = status;
      this.#filters.offerProjects(projects);
      this.catchUp();
    });
  }

  catchUp() {
    const isBehind = this.#isStale || this.#seen !== this.#status.cursor;
    if (this.#status && isBehind && !this.#isLoading && !byId("graph").hidden) attempt(this.#load);
  }

  redraw() {
    this.#scene.setGraph([...this.#loaded.nodes.values()], this.#loaded.edges);
    this.#timeline.span(this.#loaded.entries);
    this.#filters.count(this.#loaded.entries);
    this.#filter();
    this.#focus.light();
  }

  reveal(entry) {
    this.#filters.admit(entry);
    this.#timeline.admit(entry);
    this.#filters.count(this.#loaded.entries);
    this.#filter();
  }

  #load = async () => {
    const { cursor, work } = this.#status;
    this.#isLoading = true;
    try {
      await (this.#seen === undefined ? this.#loaded.more("") : this.#loaded.refresh());
    } finally {
      this.#isLoading = false;
    }
    this.#seen = cursor;
    this.#isStale = this.#loaded.isBuilding || work.pending > work.pending_code;
    this.redraw();
  };

  async #more() {
    await this.#loaded.more(this.#filters.project);
    this.redraw();
  }

  #enterProject() {
    this.#filters.count(this.#loaded.entries);
    this.#filter();
    this.#showAll();
    // The vault's most telling entries may be few of this project's.
    const isUnasked = this.#loaded.next(this.#filters.project)?.cursor === "";
    if (isUnasked) attempt(() => this.#more());
  }

  #showAll() {
    closeDetail();
    this.#scene.showAll();
  }

  #filter() {
    const { nodes, entries } = this.#loaded;
    const { until } = this.#timeline;
    const admitted = entries.filter((entry) => this.#filters.admits(entry));
    const visible = admitted.filter((entry) => entry.time <= until);
    const shown = new Set([...visible, ...visible.map((entry) => entry.anchor)]);
    for (const node of nodes.values()) {
      if (node.kind !== "entity") continue;
      if ([...node.neighbours].some((entry) => shown.has(entry))) shown.add(node);
    }
    const findings = findingsIn(this.#loaded, shown);
    showFindings(findings, this.#focus.pointOut);
    const framed = [...admitted, ...new Set(admitted.map((entry) => entry.anchor))];
    this.#scene.show(shown, framed, findings.clusters);
    this.#describe(visible.length);
  }

  #describe(visible) {
    const { total, entries } = this.#loaded;
    const part = visible < total ? `${number(visible)} of ` : "";
    say(byId("shown"), part + counted(total, "entry"));
    say(byId("building"), this.#isStale ? "Becki is still connecting them…" : "");
    byId("more").hidden = !this.#loaded.next(this.#filters.project);
    byId("graph").classList.toggle("bare", !entries.length);
    fill(byId("vacant"), !visible && this.#vacancy());
  }

  #vacancy() {
    if (this.#loaded.entries.length) {
      return message("No entry fits", "Tick more boxes, or move the slider to the right.");
    }
    if (this.#isStale) {
      return message(
        "Becki is reading your sources",
        "Stay here: entries appear as she finds them.",
      );
    }
    if (holdsNothing(this.#status.memory)) return emptyVault();
    return message(
      "Nothing to draw yet",
      "The graph shows decisions, dead ends, commitments and open loops. Browse finds the rest.",
    );
  }
}
