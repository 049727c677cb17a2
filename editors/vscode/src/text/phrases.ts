/** How the views put a row into words. */

import type { Row, Source } from "../api/shapes";

const DAY_MS = 86_400_000;

export function isTask(row: Row): boolean {
  return row.kind === "commitment" || row.kind === "open_loop";
}

export function isLive(row: Row): boolean {
  return row.status === "open" || row.status === "current";
}

export function kindOf(row: Row): string {
  return (row.kind === "passage" && row.source ? row.source.kind : row.kind).replaceAll("_", " ");
}

export function wordsOf(row: Row): string {
  return row.speaker ? `${row.speaker}: ${row.content}` : row.content;
}

/** The date in the user's zone, as 2026-03-02. */
export function day(moment: Date): string {
  const shifted = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 10);
}

export function daysUntil(due: string, now = new Date()): number {
  return Math.round((Date.parse(due) - Date.parse(day(now))) / DAY_MS);
}

export function whenDue(due: string, now = new Date()): string {
  const days = daysUntil(due, now);
  if (days < 0) return `${-days} ${days === -1 ? "day" : "days"} overdue`;
  return ["due today", "due tomorrow"][days] ?? `due in ${days} days`;
}

/** What stands beside a row's words, the most telling first. */
export function factsOf(row: Row): string[] {
  const facts = [
    !isLive(row) && row.status,
    row.disputed_by && "disputed",
    row.outdated_cites && "out of date",
    row.due && isLive(row) && whenDue(row.due),
    row.owner,
    row.branch && `on ${row.branch}`,
    row.project,
    row.vault && `vault ${row.vault}`,
    row.vault &&
      row.origin.user !== "me" &&
      `${row.source ? "shared by" : "by"} ${row.origin.user}`,
    day(new Date(row.occurred_at)),
    row.inferred && "inferred",
  ];
  return facts.filter((fact) => typeof fact === "string");
}

export function describeSource({ kind, ref, title, author }: Source): string {
  if (kind === "meeting" && title) return `meeting ${title}`;
  const by = author ? ` by ${author}` : "";
  const named = title && !ref.endsWith(`#${title}`) ? `: ${title}` : "";
  return `${kind} ${kind === "commit" ? ref.slice(0, 10) : ref}${by}${named}`;
}

export function describeOrigin({ source, inferred, origin }: Row): string {
  if (source) return `${inferred ? "Inferred from" : "From"} ${describeSource(source)}`;
  const through = origin.agent && origin.agent !== "becki" ? `, through ${origin.agent}` : "";
  return `Stated by ${origin.user === "me" ? "you" : origin.user}${through}`;
}
