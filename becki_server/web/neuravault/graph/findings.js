// What is worth a look: clusters of dead ends, and entries that nothing connects to.

import { byId, element, fill } from "../dom.js";
import { mark } from "../looks.js";
import { counted } from "../phrases.js";
import { facts } from "../rows.js";

const CLUSTERS_NAMED = 5;

/** Among the nodes shown, the largest cluster first. */
export function findingsIn(loaded, shown) {
  const clusters = loaded.clusters
    .map(({ label, ids }) => ({
      label,
      nodes: ids.map((id) => loaded.nodes.get(id)).filter((node) => shown.has(node)),
    }))
    .filter(({ nodes }) => nodes.length > 1)
    .sort((one, other) => other.nodes.length - one.nodes.length);
  return { clusters, orphans: loaded.entries.filter((node) => node.orphan && shown.has(node)) };
}

let listed;

/** `pointOut` gets a title, a note and the nodes. */
export function showFindings({ clusters, orphans }, pointOut) {
  // Making the same buttons again would take the keyboard's place away.
  const key = JSON.stringify([clusters, orphans], ["nodes", "id", "label", "status"]);
  if (key === listed) return;
  listed = key;

  const item = (look, title, size, note, nodes) => {
    const onclick = () => pointOut(title, note, nodes);
    const words = element("span.words", { dir: "auto" }, title);
    return element("li", {}, element("button.row", { onclick }, mark(look), words, facts(size)));
  };
  const items = clusters.slice(0, CLUSTERS_NAMED).map(({ label, nodes }) => {
    const size = counted(nodes.length, "dead end");
    const note = `${size} on one subject. Read them before you try it again.`;
    return item({ kind: "dead_end" }, label, size, note, nodes);
  });
  if (orphans.length) {
    const note = "No other entry is like these, or linked to them.";
    const look = { kind: "fact", status: "expired" };
    items.push(item(look, "Orphans", counted(orphans.length, "entry"), note, orphans));
  }
  const list = items.length && [element("h2", {}, "Worth a look"), element("ul.rows", {}, items)];
  fill(byId("findings"), list);
}
