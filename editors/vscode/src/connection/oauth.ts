/** OAuth 2.1 as a public client: registration, PKCE, refresh and revocation. */

import { createHash, randomBytes } from "node:crypto";
import { bodyOf, exchange, type Reply } from "../api/http";
import { Problem } from "../api/problem";
import { publicAddress } from "./address";

/** Tokens, and the one server that they may be sent to. */
export interface Grant {
  url: string;
  token: string;
  /** An install token has none. */
  renewal?: { clientId: string; refreshToken: string };
}

export interface Attempt {
  page: string;
  state: string;
  /** Takes the parameters with which the browser came back. */
  finish(answer: URLSearchParams): Promise<Grant>;
}

export async function beginSignIn(url: string, name: string, redirect: string): Promise<Attempt> {
  const issuer = await publicAddress(url);
  if (issuer !== url) {
    throw new Problem(
      "INVALID_INPUT",
      `${url} says that its address is ${issuer}.`,
      "Connect to that one, or have its operator correct BECKI_PUBLIC_URL.",
    );
  }
  const clientId = await register(url, name, redirect);
  const [verifier, state] = [randomBytes(32).toString("hex"), randomBytes(16).toString("hex")];
  // No `redirect_uri`: the client has just one, and the editor garbles an address inside another.
  const query = new URLSearchParams({
    response_type: "code",
    client_id: clientId,
    code_challenge: createHash("sha256").update(verifier).digest("base64url"),
    code_challenge_method: "S256",
    state,
  });
  const finish = async (answer: URLSearchParams) => {
    const code = answer.get("code");
    if (!code || answer.get("state") !== state || answer.get("iss") !== url) {
      throw new Problem("FORBIDDEN", "Signing in was not allowed.", "Try again, and allow it.");
    }
    const form = { grant_type: "authorization_code", code, code_verifier: verifier };
    const grant = await redeem(url, clientId, form);
    if (!grant) throw new Problem("FORBIDDEN", "The server gave no token.", "Try again.");
    return grant;
  };
  return { page: `${url}/oauth/authorize?${query}`, state, finish };
}

/** Undefined if the server has ended the grant. A server that is merely down throws. */
export async function renew({ url, renewal }: Grant): Promise<Grant | undefined> {
  if (!renewal) return undefined;
  const form = { grant_type: "refresh_token", refresh_token: renewal.refreshToken };
  return redeem(url, renewal.clientId, form);
}

/** An install token is left alone, as it may be in use elsewhere. */
export async function revoke({ url, renewal }: Grant): Promise<void> {
  if (!renewal) return;
  const form = { client_id: renewal.clientId, token: renewal.refreshToken };
  bodyOf(url, await postForm(url, "/oauth/revoke", form));
}

async function register(url: string, name: string, redirect: string): Promise<string> {
  const client = {
    client_name: name,
    redirect_uris: [redirect],
    token_endpoint_auth_method: "none",
  };
  const reply = await exchange(url, "/oauth/register", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(client),
  });
  if (reply.body?.error === "invalid_redirect_uri") {
    throw new Problem(
      "INVALID_INPUT",
      "The server will not send a sign-in back to this editor's address.",
      "Open the editor over HTTPS, or use an install token.",
    );
  }
  return bodyOf<{ client_id: string }>(url, reply).client_id;
}

async function redeem(url: string, clientId: string, form: Record<string, string>) {
  const reply = await postForm(url, "/oauth/token", { ...form, client_id: clientId });
  if (reply.status < 500 && typeof reply.body?.error === "string") return undefined;
  const issued = bodyOf<{ access_token: string; refresh_token: string }>(url, reply);
  const renewal = { clientId, refreshToken: issued.refresh_token };
  return { url, token: issued.access_token, renewal };
}

function postForm(url: string, path: string, form: Record<string, string>): Promise<Reply> {
  return exchange(url, path, { method: "POST", body: new URLSearchParams(form) });
}
