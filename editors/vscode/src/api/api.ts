import { type Labels, type Locator, send } from "./client";
import type {
  Answer,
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

type Where = ProjectIdentity | undefined;

/** The routes that the editor uses. */
export class Api {
  constructor(private readonly locator: Locator) {}

  status() {
    return send<{ cursor: string; memory: { user: string } }>(this.locator, "status");
  }

  async hasChangedSince(cursor: string): Promise<boolean> {
    const route = `changes?limit=1&cursor=${encodeURIComponent(cursor)}`;
    return (await send<{ cursor: string }>(this.locator, route)).cursor !== cursor;
  }

  async briefing(project: Where): Promise<Section[]> {
    const body = { max_tokens: BRIEFING_TOKENS };
    return (await this.post<{ sections: Section[] }>("tools/becki_briefing", body, { project }))
      .sections;
  }

  /** What the vault calls this repository, if it knows it. */
  async nameOf(project: ProjectIdentity): Promise<string | undefined> {
    return (await this.post<{ current?: string }>("projects/list", {}, { project })).current;
  }

  async entries(filter: Filter, pages: number): Promise<Page> {
    let page = await this.post<Page>("entries/list", { ...filter, limit: PAGE_ROWS });
    const rows = page.rows;
    for (let read = 1; read < pages && page.next_cursor; read++) {
      const body = { ...filter, limit: PAGE_ROWS, cursor: page.next_cursor };
      page = await this.post<Page>("entries/list", body);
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
    return this.post<{ row: Row }>("tools/becki_resolve", { row_id: rowId, reopen: !isResolved });
  }

  /** On the server in use, whatever the reply says: the editor would open any scheme. */
  async graphLink(): Promise<string> {
    const { url } = await this.post<{ url: string }>("graph/link", {});
    const server = (await this.locator.locate()).url;
    return `${server}/graph${new URL(url, server).hash}`;
  }

  private post<T>(route: string, body: object, labels?: Labels) {
    return send<T>(this.locator, route, body, labels);
  }
}
