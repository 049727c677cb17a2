/** Running other programs: never through a shell, and never one from the workspace. */

import { execFile } from "node:child_process";
import { access, constants } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

const MOST_OUTPUT_BYTES = 32 * 1024 * 1024;

export interface Outcome {
  ok: boolean;
  output: string;
}

export function run(command: string[], env: NodeJS.ProcessEnv, timeout: number): Promise<Outcome> {
  const [program = "", ...words] = command;
  const options = { env, timeout, cwd: homedir(), maxBuffer: MOST_OUTPUT_BYTES, windowsHide: true };
  return new Promise((resolve) => {
    const child = execFile(program, words, options, (error, output) =>
      resolve({ ok: !error, output }),
    );
    child.stdin?.end();
  });
}

/** On the PATH, or where installers put programs that a desktop's PATH often lacks. */
export async function findProgram(name: string, env: NodeJS.ProcessEnv) {
  const folders = [...(env.PATH ?? env.Path ?? "").split(delimiter), join(homedir(), ".local/bin")];
  for (const folder of folders) {
    const path = join(folder, process.platform === "win32" ? `${name}.exe` : name);
    if (await isProgram(path)) return path;
  }
  return undefined;
}

export async function isProgram(path: string): Promise<boolean> {
  if (!isAbsolute(path)) return false;
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
}
