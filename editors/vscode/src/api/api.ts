import { type Labels, type Locator, send } from "./client";
import type {
  Answer,
  Changes,
  Entry,
  Explanation,
  Filter,
  Page,
  Row,
  Section,
  Status,
  Stored,
  Where,
} from "./shapes";

// A sidebar has more room than an agent's context.
const MOST_TOKENS = 8_000;
const BRIEFING_TOKENS = 3_000;
const PAGE_ROWS = 50;
const CHANGES_READ = 1_000;

/** The routes that the editor uses. It opens no seal, so every call says where it is made. */
export class Api {
  private readonly kept = new Map<string, Promise<unknown>>();

  constructor(
    private readonly locator: Locator,
    readonly here: () => Promise<Where> = async () => ({}),
  ) {}

  status(where: Where = {}) {
    return send<Status>(this.locator, "status", undefined, where);
  }

  changesSince(cursor: string, vault: string, where: Where) {
    const query = new URLSearchParams({ limit: `${CHANGES_READ}`, cursor, vault });
    return send<Changes>(this.locator, `changes?${query}`, undefined, where);
  }

  /** For when memory has changed. Until then a list is read once, however often it is shown. */
  forgetLists(): void {
    this.kept.clear();
  }

  async briefing(): Promise<Section[]> {
    const body = { max_tokens: BRIEFING_TOKENS };
    return (await this.list<{ sections: Section[] }>("tools/becki_briefing", body)).sections;
  }

  /** What the vault calls this repository, if it knows it. */
  async nameOf(where: Where): Promise<string | undefined> {
    return (await this.post<{ current?: string }>("projects/list", {}, where)).current;
  }

  async entries(filter: Filter, pages: number, where?: Where): Promise<Page> {
    let page = await this.list<Page>("entries/list", { ...filter, limit: PAGE_ROWS }, where);
    const rows = [...page.rows];
    for (let read = 1; read < pages && page.next_cursor; read++) {
      const body = { ...filter, limit: PAGE_ROWS, cursor: page.next_cursor };
      page = await this.list<Page>("entries/list", body, where);
      rows.push(...page.rows);
    }
    return { ...page, rows };
  }

  ask(query: string) {
    const body = { query, max_tokens: MOST_TOKENS };
    return this.post<Answer>("tools/becki_context", body);
  }

  /** As `ask`, but what it finds does not count as recalled. */
  peek(query: string) {
    return this.post<Answer>("peek", { query, max_tokens: MOST_TOKENS });
  }

  why(rowId: string) {
    return this.post<Explanation>("tools/becki_why", { row_id: rowId });
  }

  blame(commits: string[], path: string, where: Where) {
    return this.post<Explanation>("blame", { commits, paths: [path] }, where);
  }

  remember(entry: Entry, labels: Labels) {
    return this.post<Stored>("tools/becki_ingest", entry, labels);
  }

  setResolved(rowId: string, isResolved: boolean) {
    return this.post<{ row: Row }>("tools/becki_resolve", {
      row_id: rowId,
      reopen: !isResolved,
    }).finally(() => this.forgetLists());
  }

  /** On the server in use, whatever the reply says: the editor would open any scheme. */
  async graphLink(): Promise<string> {
    const { url: server, isApp } = await this.locator.locate();
    // An app gets no link, by which it could read unseen. The account page has a button.
    if (isApp) return `${server}/account#graph`;
    const { url } = await this.post<{ url: string }>("graph/link", {});
    return `${server}/graph${new URL(url, server).hash}`;
  }

  private async list<T>(route: string, body: object, where?: Where) {
    const { project, folder } = where ?? (await this.here());
    const key = JSON.stringify([route, body, project, folder]);
    const reply = this.kept.get(key) ?? this.post(route, body, { project, folder });
    this.kept.set(key, reply);
    reply.catch(() => this.kept.delete(key));
    return reply as Promise<T>;
  }

  private async post<T>(route: string, body: object, labels?: Labels) {
    return send<T>(this.locator, route, body, labels ?? (await this.here()));
  }
}
