import { Problem } from "../api/problem";
import { findProgram, run } from "../connection/programs";

const GIT_MS = 30_000;
// As in Becki's own reader: git changes nothing, fetches nothing and starts no other program.
const OPTIONS = ["core.fsmonitor=false", "log.showSignature=false", "core.quotePath=false"];
const SETTINGS = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_TERMINAL_PROMPT: "0",
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  GIT_LITERAL_PATHSPECS: "1",
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
};

/** What git prints, less its last newline. Undefined if it fails. */
export async function git(folder: string, ...words: string[]): Promise<string | undefined> {
  const program = await findProgram("git", process.env);
  if (!program) throw new Problem("NO_GIT", "git is not installed.", "Install it.");
  const command = [program, "-C", folder, ...OPTIONS.flatMap((own) => ["-c", own]), ...words];
  const { ok, output } = await run(command, { ...process.env, ...SETTINGS }, GIT_MS);
  return ok ? output.replace(/\r?\n$/, "") : undefined;
}
