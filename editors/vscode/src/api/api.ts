import { type Labels, type Locator, send } from "./client";
import type {
  Answer,
  Changes,
  Entry,
  Explanation,
  Filter,
  Page,
  ProjectIdentity,
  Row,
  Section,
  Stored,
} from "./shapes";

// A sidebar has more room than an agent's context.
const MOST_TOKENS = 8_000;
const BRIEFING_TOKENS = 3_000;
const PAGE_ROWS = 50;
const CHANGES_READ = 1_000;

type Where = ProjectIdentity | undefined;

/** The routes that the editor uses. */
export class Api {
  private readonly kept = new Map<string, Promise<unknown>>();

  constructor(private readonly locator: Locator) {}

  status() {
    return send<{ cursor: string; memory: { user: string } }>(this.locator, "status");
  }

  changesSince(cursor: string) {
    const route = `changes?limit=${CHANGES_READ}&cursor=${encodeURIComponent(cursor)}`;
    return send<Changes>(this.locator, route);
  }

  /** For when memory has changed. Until then a list is read once, however often it is shown. */
  forgetLists(): void {
    this.kept.clear();
  }

  async briefing(project: Where): Promise<Section[]> {
    const body = { max_tokens: BRIEFING_TOKENS };
    return (await this.list<{ sections: Section[] }>("tools/becki_briefing", body, { project }))
      .sections;
  }

  /** What the vault calls this repository, if it knows it. */
  async nameOf(project: ProjectIdentity): Promise<string | undefined> {
    return (await this.post<{ current?: string }>("projects/list", {}, { project })).current;
  }

  async entries(filter: Filter, pages: number): Promise<Page> {
    let page = await this.list<Page>("entries/list", { ...filter, limit: PAGE_ROWS });
    const rows = [...page.rows];
    for (let read = 1; read < pages && page.next_cursor; read++) {
      const body = { ...filter, limit: PAGE_ROWS, cursor: page.next_cursor };
      page = await this.list<Page>("entries/list", body);
      rows.push(...page.rows);
    }
    return { ...page, rows };
  }

  ask(query: string, project: Where) {
    const body = { query, max_tokens: MOST_TOKENS };
    return this.post<Answer>("tools/becki_context", body, { project });
  }

  /** As `ask`, but what it finds does not count as recalled. */
  peek(query: string, project: Where) {
    return this.post<Answer>("peek", { query, max_tokens: MOST_TOKENS }, { project });
  }

  why(rowId: string) {
    return this.post<Explanation>("tools/becki_why", { row_id: rowId });
  }

  blame(commits: string[], path: string, project: ProjectIdentity) {
    return this.post<Explanation>("blame", { commits, paths: [path] }, { project });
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

  private list<T>(route: string, body: object, labels?: Labels) {
    const key = JSON.stringify([route, body, labels]);
    const reply = this.kept.get(key) ?? this.post(route, body, labels);
    this.kept.set(key, reply);
    reply.catch(() => this.kept.delete(key));
    return reply as Promise<T>;
  }

  private post<T>(route: string, body: object, labels?: Labels) {
    return send<T>(this.locator, route, body, labels);
  }
}
