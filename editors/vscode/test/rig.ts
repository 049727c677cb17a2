/** Folders, repositories and a stand-in server on loopback, each gone when its test ends. */

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";
import type { Row } from "../src/api/shapes";
import { Login } from "../src/connection/login";
import type { Grant } from "../src/connection/oauth";

/** It is the user's home too, so that no test sees the real one. */
export function folder(t: TestContext): string {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "becki edïtor ")));
  process.env.HOME = path;
  t.after(() => rmSync(path, { recursive: true }));
  return path;
}

export function repository(t: TestContext) {
  const top = join(folder(t), "shop");
  mkdirSync(top);
  const author = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com"];
  const git = (...words: string[]) =>
    execFileSync("git", ["-C", top, ...author, ...words], { encoding: "utf8" }).trim();
  git("init", "-q", "-b", "main");
  const commit = (path: string, content: string) => {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), content);
    git("add", "-A");
    git("commit", "-q", "-m", path);
    return git("rev-parse", "HEAD");
  };
  return { top, git, commit };
}

export interface Heard {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export type Said = [status: number, body: unknown, headers?: Record<string, string>];

export async function serve(t: TestContext, answer: (heard: Heard) => Said | Promise<Said>) {
  const heard: Heard[] = [];
  const server = createServer(async (request, response) => {
    const own = { path: request.url ?? "", headers: request.headers, body: await text(request) };
    heard.push(own);
    const [status, body, headers] = await answer(own);
    response.writeHead(status, { Connection: "close", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, heard };
}

export function refusal(status: number, code: string): Said {
  return [status, { error: { code, cause: "It is so.", next_step: "Mend it." } }];
}

export async function loginWith(grant?: Grant): Promise<Login> {
  const kept = new Map<string, string>();
  const login = new Login({
    get: async (key) => kept.get(key),
    store: async (key, value) => void kept.set(key, value),
    delete: async (key) => void kept.delete(key),
  });
  await login.save(grant);
  return login;
}

export function row(row_id: string, fields: Partial<Row> = {}): Row {
  const common = { status: "current", occurred_at: "2026-03-02T10:15:00Z", origin: { user: "me" } };
  return { row_id, kind: "decision", content: row_id, ...common, ...fields };
}
