// A row in a list.

import { element } from "./dom.js";
import { isPast, mark } from "./looks.js";
import { capital, day, dueDay, named } from "./phrases.js";

export const kindOf = (row) => capital(row.kind === "passage" ? row.source.kind : named(row.kind));

/** Each apart, so that a name in a right-to-left script does not turn its neighbours round. */
export const facts = (...parts) =>
  element(
    "span.facts",
    {},
    parts.filter(Boolean).map((part) => element("span", {}, element("bdi", {}, part))),
  );

/** In the personal vault there is one author, who need not be told so. */
export const authorOf = (row) => row.vault && row.origin && `${row.origin.user} in ${row.vault}`;

export function rowSummary(row) {
  const words = row.title ? `${row.title}: ${row.content}` : row.content;
  return [
    mark(row),
    element("span.words", { dir: "auto" }, words),
    facts(
      kindOf(row),
      isPast(row) && row.status,
      row.disputed_by && "disputed",
      row.outdated_cites && "out of date",
      row.due && !isPast(row) && `due ${dueDay(row.due)}`,
      row.owner ?? row.speaker,
      row.project,
      authorOf(row),
      row.occurred_at && day(row.occurred_at),
      row.inferred && "inferred",
    ),
  ];
}

export const rowButton = (row, choose) =>
  element("button.row", { onclick: () => choose(row.row_id) }, rowSummary(row));

export const rowList = (rows, choose) =>
  element(
    "ul.rows",
    {},
    rows.map((row) => element("li", {}, rowButton(row, choose))),
  );
