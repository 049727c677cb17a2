// The panel beside every view: one row with its why, evidence and history, or a group of rows.

import { latestOnly, post } from "./api.js";
import { byId, element, fill, refill } from "./dom.js";
import { mark } from "./looks.js";
import { attempt } from "./messages.js";
import { day, dueDay, number } from "./phrases.js";
import { follow } from "./pulse.js";
import { authorOf, facts, kindOf, rowList, rowSummary } from "./rows.js";

const MOST_LISTED = 100;
const HEADLINE_CHARACTERS = 140;
const SHORT_HASH = 10;

const panel = byId("detail");
const latest = latestOnly();
let opener;
// The row in the panel, or on its way there.
let subject;

/** Fires "close". */
export const detailEvents = new EventTarget();

/** `choose` follows a row that this one names. `action` is a button to offer with it. */
export function showRow(rowId, { choose = showRow, action, keepFocus } = {}) {
  return attempt(async () => {
    subject = { rowId, choose, action };
    const reply = await latest(post("tools/becki_why", { row_id: rowId }));
    if (reply) open(explanation(reply, choose, action), keepFocus);
  });
}

/** So that what is forgotten leaves the screen. */
async function reread() {
  const own = subject;
  if (!own) return;
  const reply = await post("tools/becki_why", { row_id: own.rowId }).catch((error) => {
    if (error.code !== "NOT_FOUND") throw error;
  });
  if (own !== subject) return;
  if (!reply) subject = undefined;
  const gone = element("p.quiet", {}, "This is no longer in memory.");
  refill(byId("detail-body"), reply ? explanation(reply, own.choose, own.action) : gone);
}

export function showGroup(title, note, rows, choose) {
  latest(null);
  subject = undefined;
  const left = rows.length - MOST_LISTED;
  open([
    element("h2", { dir: "auto" }, title),
    element("p.quiet", {}, note),
    rowList(rows.slice(0, MOST_LISTED), choose),
    left > 0 && element("p.quiet", {}, `And ${number(left)} more.`),
  ]);
}

export function closeDetail() {
  latest(null);
  subject = undefined;
  if (panel.hidden) return;
  if (panel.contains(document.activeElement)) opener?.focus();
  panel.hidden = true;
  detailEvents.dispatchEvent(new Event("close"));
}

function open(content, keepFocus) {
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  fill(byId("detail-body"), content);
  panel.hidden = false;
  panel.scrollTop = 0;
  if (!keepFocus) panel.focus();
}

function explanation({ row, evidence, history, related }, choose, action) {
  const section = (title, content) => content && [element("h3", {}, title), content];
  const said = (text) => text && element("p.said", { dir: "auto" }, text);
  const isHeadline = !row.title && row.content.length <= HEADLINE_CHARACTERS;
  const status = element("span.badge", {}, row.status);
  return [
    element("h2.kind", {}, mark(row), kindOf(row), " ", status),
    row.title && element("p.lead", { dir: "auto" }, row.title),
    element(isHeadline ? "p.said.lead" : "p.said", { dir: "auto" }, row.content),
    facts(row.project, authorOf(row), day(row.occurred_at), row.origin.agent, row.pinned && "pinned"),
    row.inferred && element("p.quiet", {}, "Inferred by Becki, and not yet confirmed."),
    row.disputed_by && element("p.note", {}, "A newer entry may replace this. See Review."),
    row.outdated_cites && element("p.note", {}, "Out of date: a row that it cites is superseded."),
    section("Why", said(row.why)),
    section("Note", said(row.note)),
    fields(row),
    section("Evidence", evidence.length && evidence.map(quotation)),
    section("History", history.length && historyOf(row, history, choose)),
    section("Related", related.length && rowList(related, choose)),
    action,
  ];
}

function fields(row) {
  const given = Object.entries({
    Owner: row.owner,
    Due: row.due && dueDay(row.due),
    Speaker: row.speaker,
    To: row.to,
    Branch: row.branch,
    Files: row.paths?.join(", "),
    Tags: row.tags?.join(", "),
  }).filter(([, value]) => value);
  const pair = ([name, value]) => [element("dt", {}, name), element("dd", {}, value)];
  return given.length && element("dl", {}, given.map(pair));
}

function quotation({ quote, source }) {
  const where = source.kind === "commit" ? source.ref.slice(0, SHORT_HASH) : source.title;
  return element(
    "figure",
    {},
    element("blockquote.said", { dir: "auto" }, quote),
    element("figcaption", {}, facts(source.kind, where ?? source.ref, source.author)),
  );
}

/** Oldest first, with the row itself in its place. An earlier wording has the row's own id. */
function historyOf(row, history, choose) {
  const step = (own, ...classes) => {
    const isOther = own.row_id !== row.row_id;
    const properties = isOther ? { onclick: () => choose(own.row_id) } : {};
    const name = [isOther ? "button" : "div", "row", ...classes].join(".");
    return element("li", {}, element(name, properties, rowSummary(own)));
  };
  const steps = history.map((own) => step(own));
  const successor = history.findIndex((own) => own.row_id === row.superseded_by);
  steps.splice(successor < 0 ? steps.length : successor, 0, step(row, "this"));
  return element("ol.rows.history", {}, steps);
}

follow(panel, () => attempt(reread));
byId("close").onclick = closeDetail;
addEventListener("keydown", ({ key }) => key === "Escape" && closeDetail());
