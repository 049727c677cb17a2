import { Api } from "../api/api";
import type { Access, Locator } from "../api/client";
import { hasCode, Problem } from "../api/problem";
import type { Where } from "../api/shapes";
import type { Installation } from "./installation";
import type { Login } from "./login";

export type State =
  | { name: "connecting" }
  | { name: "ready"; server: string; user: string; hosted: boolean }
  | { name: "absent" | "stopped" | "signedOut" | "unreachable"; problem: Problem };

const STATE_OF: Record<string, "absent" | "stopped" | "signedOut"> = {
  ABSENT: "absent",
  STOPPED: "stopped",
  UNAUTHORIZED: "signedOut",
};

interface Seen {
  /** By vault. The only one has no name. */
  cursors: Record<string, string>;
  /** The server, the day and the user's place: under another, all is read again. */
  setting: string;
  at: number;
  isOld?: boolean;
}

// An app's reads would otherwise push the agents' out of the user's activity.
const APP_PAUSE_MS = 10 * 60_000;

/** Knows which server is in use and whether it answers, and tells when that or memory changes. */
export class Session implements Locator {
  readonly api: Api;
  state: State = { name: "connecting" };
  private seen: Seen | undefined;
  private listeners: (() => void)[] = [];
  private queue = Promise.resolve();

  constructor(
    private readonly login: Login,
    private readonly installation: Installation,
    here?: () => Promise<Where>,
  ) {
    this.api = new Api(this, here);
  }

  /** The editor's own sign-in comes before the machine's Becki. */
  async locate(refused?: string): Promise<Access> {
    return (await this.login.access(refused)) ?? this.installation.access();
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** For the background. As `check`, but an app waits a while, unless a row has been forgotten. */
  follow(): Promise<void> {
    return this.inTurn(() => this.look(APP_PAUSE_MS));
  }

  /** It never starts a server, which would undo `becki stop`. */
  check(): Promise<void> {
    return this.inTurn(() => this.look());
  }

  /** For what the user asks: starts a stopped server, and has every view read again. */
  wake(): Promise<void> {
    return this.inTurn(async () => {
      this.seen = undefined;
      if (this.state.name !== "ready") this.installation.forget();
      try {
        await this.locate();
      } catch (error) {
        if (!hasCode(error, "STOPPED")) throw error;
        this.enter({ name: "connecting" });
        await this.installation.start();
      }
      await this.look();
    });
  }

  /** The API for a command, or the reason that there is none. */
  async ready(): Promise<Api> {
    await this.check();
    if (this.state.name !== "ready") await this.wake();
    if ("problem" in this.state) throw this.state.problem;
    return this.api;
  }

  private async look(pauseMs = 0): Promise<void> {
    const [{ url, hosted, isApp }, seen] = [await this.locate(), this.seen];
    const where = await this.api.here();
    // What is overdue changes at midnight.
    const setting = JSON.stringify([url, new Date().toDateString(), where]);
    if (seen?.setting === setting) {
      const isUrgent = await this.followFeeds(seen, where);
      const isPaused = isApp && Date.now() - seen.at < pauseMs;
      if (!isUrgent && (!seen.isOld || isPaused)) return;
    }
    const { cursor, cursors = { "": cursor }, memory } = await this.api.status(where);
    this.seen = { cursors, setting, at: Date.now() };
    this.enter({ name: "ready", server: url, user: memory.user, hosted });
  }

  /** True if something that is shown may have to go. */
  private async followFeeds(seen: Seen, where: Where): Promise<boolean> {
    for (const [vault, before] of Object.entries(seen.cursors)) {
      try {
        const { cursor, changes, full_sync } = await this.api.changesSince(before, vault, where);
        seen.isOld ||= cursor !== before;
        seen.cursors[vault] = cursor;
        if (full_sync || changes.some(({ action }) => action === "forgotten")) return true;
      } catch (error) {
        // The user has left that vault, or it was renamed or sealed.
        if (hasCode(error, "NOT_FOUND")) return true;
        throw error;
      }
    }
    return false;
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(step).catch((error) => {
      const problem = Problem.of(error);
      // A limit that agents have used up says nothing against what is shown.
      if (problem.code === "RATE_LIMITED" && this.state.name === "ready") return;
      this.seen = undefined;
      if ("problem" in this.state && this.state.problem.message === problem.message) return;
      this.enter({ name: STATE_OF[problem.code] ?? "unreachable", problem });
    });
    return this.queue;
  }

  private enter(state: State): void {
    this.state = state;
    this.api.forgetLists();
    for (const listener of this.listeners) listener();
  }
}

/** Differs for each vault that a session may show, and is empty while it shows none. */
export function vaultOf(state: State): string {
  if (state.name !== "ready") return "";
  return state.hosted ? `${state.user} ${state.server}` : "local";
}
