import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { Installation } from "../src/connection/installation";
import type { Grant } from "../src/connection/oauth";
import { Session } from "../src/connection/session";
import { folder, loginWith, refusal, serve } from "./rig";

// Answers `token` with `server.json`, which `start` makes from `next.json`.
const PROGRAM = `#!/bin/sh
cd "$BECKI_HOME" && echo "$*" >> calls
case "$*" in *start*) /bin/cp next.json server.json;; esac
/bin/cat server.json 2>/dev/null || echo '{"server_url": null}'
`;

async function setUp(t: TestContext, grant?: Grant) {
  const [user, vault] = [folder(t), { cursor: "a.1" }];
  const { url } = await serve(t, () => [200, { ...vault, changes: [], memory: { user: "me" } }]);
  const home = join(user, "höme");
  mkdirSync(home);
  writeFileSync(join(user, "becki"), PROGRAM, { mode: 0o755 });
  writeFileSync(join(home, "python"), join(user, "becki"));
  writeFileSync(join(home, "calls"), "");
  writeFileSync(join(home, "next.json"), JSON.stringify({ server_url: url, token: "t" }));
  const installation = new Installation(() => undefined, { BECKI_HOME: "~/höme", PATH: "" });
  const session = new Session(await loginWith(grant), installation);
  const told: string[] = [];
  session.onChange(() => told.push(session.state.name));
  const calls = () => readFileSync(join(home, "calls"), "utf8").match(/token|start/g) ?? [];
  return { session, told, vault, calls, user, home };
}

test("the background never starts Becki, and the user does", async (t) => {
  const { session, told, calls } = await setUp(t);
  await session.check();
  await session.check();
  assert.deepEqual([told, calls()], [["stopped"], ["token"]]);
  await session.ready();
  assert.deepEqual(told, ["stopped", "connecting", "ready"]);
});

test("views read again only when memory has changed", async (t) => {
  const { session, told, vault, calls } = await setUp(t);
  await session.wake();
  const before = [told.length, calls().length];
  await session.check();
  assert.deepEqual([told.length, calls().length], before);
  vault.cursor = "a.2";
  await session.check();
  assert.deepEqual(told, ["connecting", "ready", "ready"]);
});

async function asApp(t: TestContext) {
  const vault = { cursor: "a.1", changes: [{ action: "stored" }], memory: { user: "me" } };
  const { url, heard } = await serve(t, () => [200, { ...vault, sections: [] }]);
  const renewal = { clientId: "editor", refreshToken: "r" };
  const { session, told } = await setUp(t, { url, token: "t", renewal });
  await session.wake();
  return { session, told, vault, heard, url };
}

test("an app follows a busy vault seldom, but a forgetting and the user at once", async (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: new Date(2026, 2, 2, 9) });
  const { session, told, vault } = await asApp(t);
  const readings = async (step: Promise<void>) => step.then(() => told.length);
  vault.cursor = "a.2";
  assert.equal(await readings(session.follow()), 1);
  t.mock.timers.tick(600_000);
  assert.equal(await readings(session.follow()), 2);
  vault.cursor = "a.3";
  assert.equal(await readings(session.follow()), 2);
  assert.equal(await readings(session.check()), 3);
  Object.assign(vault, { cursor: "a.4", changes: [{ action: "forgotten" }] });
  assert.equal(await readings(session.follow()), 4);
});

test("a list is read once until memory changes", async (t) => {
  const { session, vault, heard } = await asApp(t);
  const readings = async () => {
    await session.check();
    await session.api.briefing();
    return heard.filter(({ path }) => path.endsWith("briefing")).length;
  };
  assert.deepEqual([await readings(), await readings()], [1, 1]);
  vault.cursor = "a.2";
  assert.equal(await readings(), 2);
});

test("every vault is followed from where the user works, and no seal is opened", async (t) => {
  const [cursors, where] = [
    new Map([
      ["personal", "a.1"],
      ["a & b", "b.1"],
    ]),
    { folder: "/clients/é" },
  ];
  const { url, heard } = await serve(t, ({ path }) => {
    const vault = new URL(path, "http://127.0.0.1").searchParams.get("vault");
    if (vault === null)
      return [200, { cursors: Object.fromEntries(cursors), memory: { user: "me" } }];
    const cursor = cursors.get(vault);
    return cursor ? [200, { cursor, changes: [] }] : refusal(404, "NOT_FOUND");
  });
  const installation = new Installation(() => folder(t), { PATH: "" });
  const session = new Session(await loginWith({ url, token: "t" }), installation, async () => ({
    ...where,
  }));
  const told: string[] = [];
  session.onChange(() => told.push(session.state.name));
  const readings = () => session.follow().then(() => told.length);
  assert.deepEqual([await readings(), await readings()], [1, 1]);
  cursors.set("a & b", "b.2");
  assert.equal(await readings(), 2);
  cursors.delete("a & b");
  assert.deepEqual([await readings(), await readings()], [3, 3]);
  await session.api.why("e_1");
  for (const { headers } of heard) {
    assert.deepEqual(
      [headers["becki-folder"], headers["becki-seals"]],
      ["%2Fclients%2F%C3%A9", undefined],
    );
  }
  where.folder = "/home";
  assert.equal(await readings(), 4);
  assert.deepEqual(new Set(told), new Set(["ready"]));
});

test("an app reaches the graph by the account page", async (t) => {
  const { session, url } = await asApp(t);
  assert.equal(await session.api.graphLink(), `${url}/account#graph`);
});

test("a refused sign-in does not fall back to the machine's vault", async (t) => {
  const hosted = await serve(t, () => refusal(401, "UNAUTHORIZED"));
  const { session, told, calls } = await setUp(t, { url: hosted.url, token: "revoked" });
  await assert.rejects(session.ready(), { code: "UNAUTHORIZED" });
  assert.deepEqual([told, calls()], [["signedOut"], []]);
});

test("a moved program is looked for on the PATH, but not in a relative folder", async (t) => {
  const { user, home } = await setUp(t);
  writeFileSync(join(home, "python"), join(user, "gone"));
  process.chdir(user);
  t.after(() => process.chdir(__dirname));
  const access = (PATH: string, own = home) => new Installation(() => own, { PATH }).access();
  await assert.rejects(access(user), { code: "STOPPED" });
  await assert.rejects(access(".:"), { code: "ABSENT" });
  await assert.rejects(access(user, join(user, "never set up")), { code: "ABSENT" });
});
