import assert from "node:assert/strict";
import { test } from "node:test";
import { Api } from "../src/api/api";
import { type Contents, commitments, thisProject } from "../src/views/groups";
import { Latest } from "../src/views/latest";
import { row, serve } from "./rig";

function outline({ groups }: Contents): string[] {
  return groups.map(
    ({ title, rows, hasMore }) => `${title}: ${rows.map((own) => own.row_id)}${hasMore ? "…" : ""}`,
  );
}

test("the open file's rows come first, the stated ones on top, and only once", async (t) => {
  const [guess, stated] = [row("guess", { inferred: true }), row("stated")];
  const { url } = await serve(t, ({ path, body }) => {
    if (path.endsWith("projects/list")) return [200, { current: "shop-2" }];
    const { project, kinds, paths, cursor } = JSON.parse(body);
    if (project !== "shop-2") return [200, { rows: [] }];
    if (paths.length) return [200, { rows: [guess, stated] }];
    if (kinds[0] === "dead_end") return [200, { rows: [row("failed")] }];
    return [200, { rows: [cursor ? row("older") : stated], next_cursor: "next" }];
  });
  const api = new Api({ locate: async () => ({ url, token: "t", hosted: true }) });
  const place = { top: "", folder: "", project: { name: "shop" }, path: "a.py" };
  const contents = await thisProject(api, place, 2);
  assert.equal(contents.subject, "shop-2");
  assert.deepEqual(outline(contents), [
    "In a.py: stated,guess",
    "Dead ends: failed",
    "Decisions: older…",
  ]);
});

test("a resolved commitment keeps its place, and a reopened one is there once", () => {
  const open = [row("b", { due: "2026-03-01" }), row("c", { due: "2026-03-02" }), row("d")];
  const resolved = [row("a", { due: "2026-02-27", status: "resolved" }), row("d")];
  const contents = commitments({ rows: open, next_cursor: "x" }, resolved, new Date(2026, 2, 2));
  assert.deepEqual(outline(contents), ["Overdue: a,b", "This week: c", "Later: ", "No date: d…"]);
});

test("a slow reply does not cover a newer one", async () => {
  const shown: unknown[] = [];
  const latest = new Latest<string>((outcome) => shown.push(outcome));
  const slow = latest.load(() => new Promise((resolve) => setImmediate(resolve, "old")));
  await Promise.all([slow, latest.load(() => "new")]);
  assert.deepEqual(shown, ["new"]);
});
