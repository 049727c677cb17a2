import assert from "node:assert/strict";
import { test } from "node:test";
import { Api } from "../src/api/api";
import { send } from "../src/api/client";
import { installToken, serverAddress } from "../src/connection/address";
import { refusal, serve } from "./rig";

function at(hosted: boolean, ...urls: string[]) {
  let asked = 0;
  return { locate: async () => ({ url: urls[asked++ % urls.length] ?? "", token: "t", hosted }) };
}

test("a write follows the local server to its new port, with the same key", async (t) => {
  const old = await serve(t, () => refusal(503, "UNAVAILABLE"));
  const moved = await serve(t, () => [200, { status: "stored" }]);
  const project = { name: "café; x", root: "3b18" };
  await send(at(false, old.url, moved.url), "tools/becki_ingest", {}, { project });
  const [first, second] = [old.heard[0]?.headers, moved.heard[0]?.headers];
  assert.ok(first?.["idempotency-key"]);
  assert.equal(second?.["idempotency-key"], first["idempotency-key"]);
  assert.equal(second?.["becki-project"], "caf%C3%A9%3B%20x; root=3b18");
});

test("a write does not follow a switch to another server", async (t) => {
  const old = await serve(t, () => refusal(503, "UNAVAILABLE"));
  const other = await serve(t, () => [200, {}]);
  await assert.rejects(send(at(true, old.url, other.url), "x", {}), /It is so. Mend it./);
  assert.deepEqual(other.heard, []);
});

test("a redirect is not followed", async (t) => {
  const other = await serve(t, () => [200, {}]);
  const own = await serve(t, () => [307, "", { Location: other.url }]);
  await assert.rejects(send(at(true, own.url), "status"), /status 307, and not as Becki does/);
  assert.deepEqual(other.heard, []);
});

test("NeuraVault opens on the server in use", async (t) => {
  for (const url of ["/graph#code=1", "https://becki.example/graph#code=1"]) {
    const own = await serve(t, () => [200, { url }]);
    assert.equal(await new Api(at(true, own.url)).graphLink(), `${own.url}/graph#code=1`);
  }
});

test("an address is taken as people paste it, but never without encryption", () => {
  assert.equal(serverAddress(" Becki.example/mcp\n"), "https://becki.example");
  assert.equal(serverAddress("http://127.0.0.1:8765/"), "http://127.0.0.1:8765");
  assert.throws(() => serverAddress("http://127.0.0.1.example"), /unencrypted/);
  for (const wrong of ["", "a b", "ftp://becki.example", "https://a.example@b.example"]) {
    assert.throws(() => serverAddress(wrong), /not a server's address/);
  }
  assert.throws(() => installToken("a\nb"), /not an install token/);
});
