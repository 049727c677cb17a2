import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { type TestContext, test } from "node:test";
import { beginSignIn } from "../src/connection/oauth";
import { loginWith, refusal, type Said, serve } from "./rig";

const ISSUED: Said = [200, { access_token: "new", refresh_token: "next" }];

async function signedIn(t: TestContext, answer: () => Said | Promise<Said>) {
  const { url, heard } = await serve(t, answer);
  const renewal = { clientId: "c", refreshToken: "first" };
  return { url, heard, login: await loginWith({ url, token: "old", renewal }) };
}

test("a code counts only with its state, issuer and verifier", async (t) => {
  const { url, heard } = await serve(t, ({ path, headers }) => {
    if (path === "/oauth/register") return [201, { client_id: "c" }];
    if (path === "/oauth/token") return ISSUED;
    return [200, { resource_name: "Becki", authorization_servers: [`http://${headers.host}`] }];
  });
  const { page, state, finish } = await beginSignIn(url, "Editor", "vscode://becki.becki/sign-in");
  const answer = { code: "1", state, iss: url };
  for (const wrong of [{ state: "other" }, { iss: "https://other.example" }, { code: "" }]) {
    await assert.rejects(finish(new URLSearchParams({ ...answer, ...wrong })), /not allowed/);
  }
  assert.equal((await finish(new URLSearchParams(answer))).token, "new");
  const verifier = new URLSearchParams(heard.at(-1)?.body).get("code_verifier") ?? "";
  const challenge = createHash("sha256").update(verifier).digest("base64url");
  assert.equal(new URL(page).searchParams.get("code_challenge"), challenge);
});

test("a server that names another as its issuer is refused", async (t) => {
  const metadata = { resource_name: "Becki", authorization_servers: ["https://other.example"] };
  const { url } = await serve(t, () => [200, metadata]);
  await assert.rejects(beginSignIn(url, "Editor", "vscode://x"), /says that its address is/);
});

test("views that are refused together renew the token once", async (t) => {
  const { login, heard } = await signedIn(t, () => ISSUED);
  const all = await Promise.all([1, 2, 3].map(() => login.access("old")));
  assert.deepEqual(new Set(all.map((own) => own?.token)), new Set(["new"]));
  assert.equal((await login.access("old"))?.token, "new");
  assert.equal(heard.length, 1);
  assert.equal((await login.read())?.renewal?.refreshToken, "next");
});

test("an outage keeps the sign-in, and a refusal ends it", async (t) => {
  const answers: Said[] = [refusal(503, "UNAVAILABLE"), [400, { error: "invalid_grant" }]];
  const { login, url } = await signedIn(t, () => answers.shift() ?? ISSUED);
  await assert.rejects(login.access("old"), { code: "UNAVAILABLE" });
  assert.equal((await login.access())?.token, "old");
  await assert.rejects(login.access("old"), { code: "UNAUTHORIZED" });
  assert.deepEqual(await login.read(), { url, token: "" });
});

test("a renewal under way does not undo signing out", async (t) => {
  const own = await signedIn(t, async () => {
    await own.login.save(undefined);
    return ISSUED;
  });
  assert.equal(await own.login.access("old"), undefined);
});
