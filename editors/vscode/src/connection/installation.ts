import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Access } from "../api/client";
import { parseObject } from "../api/http";
import { Problem } from "../api/problem";
import { findProgram, isProgram, run } from "./programs";

const TOKEN_MS = 60_000;
const START_MS = 15 * 60_000;
// All that `becki token` goes by.
const DECIDING_FILES = ["server.json", "login.json", "config.toml", "token", "python"];

/** The Becki on this machine, and whichever server it uses. The `becki` program has the say. */
export class Installation {
  private known: { state: string; access: Promise<Access> } | undefined;

  constructor(
    private readonly chosenHome: () => string | undefined,
    private readonly env: NodeJS.ProcessEnv = process.env,
  ) {}

  /** Starts nothing. The program is asked again only when something in the home has changed. */
  async access(): Promise<Access> {
    const state = await this.state();
    if (this.known?.state !== state) this.known = { state, access: this.ask() };
    return this.known.access;
  }

  /** For what the home does not show, such as a keyring that was locked. */
  forget(): void {
    this.known = undefined;
  }

  async start(): Promise<void> {
    await this.becki("start", START_MS);
    this.forget();
  }

  private get home(): string {
    const given = this.chosenHome() || this.env.BECKI_HOME || ".becki";
    return resolve(homedir(), given.replace(/^~(?=$|[/\\])/, "."));
  }

  private read(name: string): Promise<string> {
    return readFile(join(this.home, name), "utf8").catch(() => "");
  }

  /** With the server's life in it: after a crash, another program may have its port. */
  private async state(): Promise<string> {
    const texts = await Promise.all(DECIDING_FILES.map((name) => this.read(name)));
    return JSON.stringify([this.home, texts, isAlive(parseObject(texts[0] ?? "")?.pid)]);
  }

  private async ask(): Promise<Access> {
    const { server_url, token, hosted } = await this.becki("token", TOKEN_MS);
    if (typeof server_url !== "string" || typeof token !== "string") {
      throw new Problem("STOPPED", "Becki is not running.", "Start her, or connect to a server.");
    }
    return { url: server_url, token, hosted: hosted === true };
  }

  private async becki(command: string, timeout: number): Promise<Record<string, unknown>> {
    const program = await this.program();
    const env = { ...this.env, BECKI_HOME: this.home };
    const { ok, output } = await run([...program, command, "--json"], env, timeout);
    const reply = parseObject(output);
    if (ok && reply) return reply;
    throw (
      Problem.in(reply) ??
      new Problem("UNAVAILABLE", `${program[0]} could not run Becki.`, "Run `becki doctor`.")
    );
  }

  private async program(): Promise<string[]> {
    const python = await this.read("python");
    if (await isProgram(python)) return [python, "-P", "-m", "becki_tui"];
    // A first start downloads much, so an editor never causes one.
    const isSetUp = existsSync(this.home) || this.env.BECKI_URL;
    const becki = isSetUp && (await findProgram("becki", this.env));
    if (becki) return [becki];
    throw new Problem(
      "ABSENT",
      `No Becki was found in ${this.home}.`,
      "Run `becki init`, or connect to a server.",
    );
  }
}

function isAlive(pid: unknown): boolean {
  try {
    return typeof pid === "number" && pid > 0 && process.kill(pid, 0);
  } catch {
    return false;
  }
}
