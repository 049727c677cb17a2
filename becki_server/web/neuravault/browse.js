// The plain view: counts, search, and every entry a page at a time.

import { latestOnly } from "./api.js";
import { showRow } from "./detail.js";
import { byId, element, fill, offer, refill, say } from "./dom.js";
import { ENTRY_LOOKS, STATUSES, mark } from "./looks.js";
import { attempt, emptyVault, holdsNothing, message } from "./messages.js";
import { capital, named, number, plural } from "./phrases.js";
import { follow, onPulse } from "./pulse.js";
import { rowList } from "./rows.js";
import { makeSearch } from "./search.js";
import { postInVault } from "./vault.js";

const PAGE = 25;

export function openBrowse() {
  const selects = ["kind", "project", "status"].map((name) => byId(`browse-${name}`));
  const [kind, project, status] = selects;
  const latest = latestOnly();
  // The cursors of the pages up to the one shown, and of the one after it.
  let cursors = [""];
  let next;
  let asked = cursors;
  let isEmpty = true;

  const turnTo = (wanted, show = fill) =>
    attempt(async () => {
      asked = wanted;
      const reply = await latest(
        postInVault("tools/becki_list", {
          kinds: kind.value ? [kind.value] : [],
          status: status.value ? [status.value] : [],
          project: project.value,
          cursor: wanted.at(-1),
          limit: PAGE,
        }),
      );
      if (!reply) return;
      const isBare = !reply.rows.length;
      if (isBare && wanted.length > 1) return turnTo(wanted.slice(0, -1));
      [cursors, next] = [wanted, reply.next_cursor];
      const before = (cursors.length - 1) * PAGE;
      const range = `${number(before + 1)}–${number(before + reply.rows.length)}`;
      say(byId("place"), `${range} of ${number(reply.total)}`);
      show(byId("entries"), isBare ? nothingListed() : rowList(reply.rows, showRow));
      byId("pager").hidden = isBare;
      // Not `disabled`, which would take the keyboard's place away at the last page.
      byId("newer").ariaDisabled = cursors.length === 1;
      byId("older").ariaDisabled = !next;
    });

  function nothingListed() {
    const step = "Choose another kind, project or status. A search also reads your sources.";
    return element("div.message", {}, isEmpty ? emptyVault() : message("No entry fits", step));
  }

  const choices = (values) => values.map((value) => [value, capital(named(value))]);
  offer(kind, [["", "All kinds"], ...choices(Object.keys(ENTRY_LOOKS))]);
  offer(status, [["", "Open and current"], ...choices(["all", ...STATUSES])]);
  for (const select of selects) select.onchange = () => turnTo([""]);
  byId("older").onclick = () => next && turnTo([...cursors, next]);
  byId("newer").onclick = () => cursors.length > 1 && turnTo(cursors.slice(0, -1));
  makeSearch(byId("browse-search"), { label: "Ask your memory", choose: showRow });

  let seen;
  onPulse(({ status: { memory, cursor }, projects }) => {
    offer(project, [["", "All projects"], ...projects.map((name) => [name, name])]);
    if (cursor === seen) return;
    seen = cursor;
    isEmpty = holdsNothing(memory);
    showCounts(memory);
    if (isEmpty) turnTo([""]);
  });
  follow(byId("listing"), () => turnTo(asked, refill));
  return () => turnTo(cursors);
}

function showCounts({ entries, sources, project_count: projects }) {
  const counts = [
    ...Object.keys(ENTRY_LOOKS).map((kind) => [kind, named(kind), entries[kind]]),
    ...Object.entries(sources).map(([kind, count]) => {
      return ["passage", kind === "code" ? "code file" : kind, count];
    }),
    ["project", "project", projects],
  ];
  const tile = ([kind, noun, count]) => {
    const name = element("span", {}, mark({ kind }), count === 1 ? noun : plural(noun));
    return count && element("li", {}, element("strong", {}, number(count)), " ", name);
  };
  fill(byId("counts"), counts.map(tile));
}
