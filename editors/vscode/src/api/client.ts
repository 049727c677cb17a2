import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { bodyOf, exchange } from "./http";
import { hasCode } from "./problem";
import type { ProjectIdentity, Where } from "./shapes";

const RETRY_MS = 300;

export interface Access {
  url: string;
  token: string;
  hosted: boolean;
  /** Signed in by the browser. The server lists an app's every read in the user's activity. */
  isApp?: boolean;
}

/** Where memory is at each moment. */
export interface Locator {
  /** `refused` is a token that the server has just turned down. */
  locate(refused?: string): Promise<Access>;
}

export interface Labels extends Where {
  /** A write that is sent again with the same key changes nothing. */
  key?: string;
}

/** Sends one request, and once more if the token had lapsed or the server had moved. */
export async function send<T>(
  locator: Locator,
  route: string,
  body?: object,
  labels: Labels = {},
): Promise<T> {
  const keyed = { key: randomUUID(), ...labels };
  const access = await locator.locate();
  try {
    return await sendTo<T>(access, route, body, keyed);
  } catch (error) {
    const isRefused = hasCode(error, "UNAUTHORIZED");
    if (!isRefused && !hasCode(error, "UNAVAILABLE")) throw error;
    if (!isRefused) await sleep(RETRY_MS);
    const next = await locator.locate(isRefused ? access.token : undefined);
    if (!isSameMemory(access, next) || (isRefused && next.token === access.token)) throw error;
    return sendTo<T>(next, route, body, keyed);
  }
}

/** The local server has another port at each start. */
function isSameMemory(one: Access, other: Access): boolean {
  return one.url === other.url || !(one.hosted || other.hosted);
}

async function sendTo<T>(access: Access, route: string, body: object | undefined, labels: Labels) {
  const headers = {
    Authorization: `Bearer ${access.token}`,
    "Content-Type": "application/json",
    // The user is the reader. The server takes an install token's word for it, and no app's.
    "Becki-Agent": "becki",
    ...(labels.key && { "Idempotency-Key": labels.key }),
    ...(labels.project && { "Becki-Project": projectHeader(labels.project) }),
    ...(labels.folder && { "Becki-Folder": encodeURIComponent(labels.folder) }),
  };
  const request = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const reply = await exchange(access.url, `/api/v1/${route}`, { headers, ...request });
  return bodyOf<T>(access.url, reply);
}

export function projectHeader({ name, remote, root }: ProjectIdentity): string {
  const keys = Object.entries({ remote, root }).flatMap(([kind, value]) =>
    value ? [`${kind}=${encodeURIComponent(value)}`] : [],
  );
  return [encodeURIComponent(name), ...keys].join("; ");
}
