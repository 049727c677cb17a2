/** What each tree holds. */

import type { Api } from "../api/api";
import type { Page, Row } from "../api/shapes";
import type { Place } from "../git/places";
import { daysUntil } from "../text/phrases";

export interface Group {
  title: string;
  rows: Row[];
  hasMore?: boolean;
}

export interface Contents {
  groups: Group[];
  /** Said in place of the groups if they are all empty. */
  empty: string;
  /** Beside the view's name. */
  subject?: string;
}

const WEEK_DAYS = 7;
const NO_ROWS: Page = { rows: [] };

export async function briefing(api: Api): Promise<Contents> {
  const groups = await api.briefing();
  return { groups, empty: "Nothing to report yet. Try “Remember this”, or `becki projects add`." };
}

export async function thisProject(api: Api, place: Place, pages: number): Promise<Contents> {
  const project = await api.nameOf(place);
  if (!project) {
    const empty = `Becki has not read ${place.project.name} yet. Run \`becki projects add\` on it.`;
    return { groups: [], empty };
  }
  const list = (kinds: string[], paths: string[] = []) =>
    api.entries({ project, kinds, paths }, pages, place);
  const [inFile, decisions, deadEnds] = await Promise.all([
    place.path ? list(["decision", "dead_end"], [place.path]) : NO_ROWS,
    list(["decision"]),
    list(["dead_end"]),
  ]);
  // What the user stated about a file outranks what was read from its commits.
  const first = inFile.rows.toSorted((a, b) => Number(!!a.inferred) - Number(!!b.inferred));
  const shown = new Set(first.map((row) => row.row_id));
  const rest = (page: Page) => page.rows.filter((row) => !shown.has(row.row_id));
  const groups = [
    { title: `In ${place.path}`, rows: first, hasMore: !!inFile.next_cursor },
    { title: "Dead ends", rows: rest(deadEnds), hasMore: !!deadEnds.next_cursor },
    { title: "Decisions", rows: rest(decisions), hasMore: !!decisions.next_cursor },
  ];
  return { groups, subject: project, empty: `No decisions or dead ends in ${project} yet.` };
}

/** `resolved` are those that were ticked a moment ago. They keep their place, to be unticked. */
export function commitments(page: Page, resolved: Row[], now = new Date()): Contents {
  const open = new Set(page.rows.map((row) => row.row_id));
  const rows = [...page.rows, ...resolved.filter((row) => !open.has(row.row_id))].sort(byDue);
  const groups = ["Overdue", "This week", "Later", "No date"].map(
    (title): Group => ({ title, rows: rows.filter((row) => urgency(row, now) === title) }),
  );
  const last = groups.findLast((group) => group.rows.length);
  if (last && page.next_cursor) last.hasMore = true;
  return { groups, empty: "Nothing is open." };
}

function urgency({ due }: Row, now: Date): string {
  if (!due) return "No date";
  const days = daysUntil(due, now);
  if (days < 0) return "Overdue";
  return days <= WEEK_DAYS ? "This week" : "Later";
}

function byDue(a: Row, b: Row): number {
  return (
    (a.due ?? "").localeCompare(b.due ?? "") ||
    b.occurred_at.localeCompare(a.occurred_at) ||
    a.row_id.localeCompare(b.row_id)
  );
}
