/** What the user types to name a server and to sign in to it. */

import { isIPv4 } from "node:net";
import { exchange } from "../api/http";
import { Problem } from "../api/problem";

/** With or without its scheme and `/mcp`. A token never travels over a network unencrypted. */
export function serverAddress(given: string): string {
  const text = given.trim();
  const whole = text.includes("://") ? text : `https://${text}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol) || /[\s@\\]/.test(text)) {
    throw new Problem("INVALID_INPUT", "That is not a server's address.", "Write https://HOST.");
  }
  if (url.protocol === "http:" && !isLoopback(url.hostname)) {
    throw new Problem(
      "INVALID_INPUT",
      `${url.hostname} would get your token unencrypted.`,
      "Use its https:// address.",
    );
  }
  return url.origin;
}

function isLoopback(host: string): boolean {
  return host === "localhost" || host === "[::1]" || (isIPv4(host) && host.startsWith("127."));
}

export function installToken(given: string): string {
  const token = given.trim();
  if (/^\w+$/.test(token)) return token;
  throw new Problem(
    "INVALID_INPUT",
    "That is not an install token.",
    "Make one on the server's account page.",
  );
}

/** Where the server says that its pages are. Fails if it is not a Becki. */
export async function publicAddress(server: string): Promise<string> {
  const { body } = await exchange(server, "/.well-known/oauth-protected-resource", {});
  if (body?.resource_name !== "Becki") {
    throw new Problem("INVALID_INPUT", `${server} is not a Becki server.`, "Check the address.");
  }
  return String(Object(body.authorization_servers)[0]);
}
