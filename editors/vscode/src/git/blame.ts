/** Which commits wrote a line. */

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { diffArrays } from "diff";
import { Problem } from "../api/problem";
import { git } from "./git";

const MOST_COMMITS = 5;
const DIFF_MS = 1_000;

/** The one that last changed it, then those before. `line` counts from 1 in `text`, saved or not. */
export async function commitsBehind(top: string, path: string, text: string, line: number) {
  // HEAD, as blaming the editor's text would run the repository's filters.
  const committed = await git(top, "cat-file", "blob", `HEAD:${path}`);
  if (committed === undefined) {
    throw new Problem("NOT_FOUND", `${path} has not been committed.`, "Commit it, and ask again.");
  }
  const at = lineAtHead(linesOf(text), linesOf(committed), line);
  if (!at) {
    throw new Problem(
      "NOT_FOUND",
      `Line ${line} of ${path} has not been committed.`,
      "Ask about a line that has.",
    );
  }
  const ignored = join(top, ".git-blame-ignore-revs");
  const passedOver = existsSync(ignored) ? [`--ignore-revs-file=${ignored}`] : [];
  const options = ["--porcelain", "--no-textconv", "--ignore-revs-file=", "-w", `-L${at},${at}`];
  const traced = ["-s", "--format=%H", "--no-textconv", "--no-ext-diff", `-L${at},${at}:${path}`];
  const [blamed = "", earlier = ""] = await Promise.all([
    git(top, "blame", ...options, ...passedOver, "HEAD", "--", path),
    git(top, "--literal-pathspecs", "log", ...traced, `--max-count=${MOST_COMMITS}`, "HEAD"),
  ]);
  const commits = [...new Set([...blamed.split(" ", 1), ...earlier.split("\n")])].filter(Boolean);
  const cutOff = await shallowEdge(top);
  if (cutOff.includes(commits[0] ?? "none")) {
    throw new Problem(
      "NOT_FOUND",
      `Line ${line} of ${path} is as old as this shallow clone's history, or older.`,
      "Run `git fetch --unshallow`, and ask again.",
    );
  }
  if (commits.length) return commits.filter((commit) => !cutOff.includes(commit));
  throw new Problem("INVALID_INPUT", `git cannot blame ${path}.`, "Run `git blame` to see why.");
}

/** Commits whose parents this clone lacks, and which would seem to have written every line. */
async function shallowEdge(top: string): Promise<string[]> {
  const list = await git(top, "rev-parse", "--path-format=absolute", "--git-path", "shallow");
  return (await readFile(list ?? "", "utf8").catch(() => "")).split("\n");
}

function linesOf(text: string): string[] {
  return text.replace(/^\ufeff|\r?\n$/g, "").split(/\r?\n/);
}

function lineAtHead(edited: string[], committed: string[], line: number): number | undefined {
  let [here, there] = [0, 0];
  for (const change of diffArrays(committed, edited, { timeout: DIFF_MS }) ?? []) {
    if (!change.removed && line <= here + change.count) {
      return change.added ? undefined : there + line - here;
    }
    if (!change.removed) here += change.count;
    if (!change.added) there += change.count;
  }
  return undefined;
}
