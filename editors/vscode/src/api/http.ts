import { Problem } from "./problem";

const REPLY_MS = 30_000;

export interface Reply {
  status: number;
  /** Undefined unless it is a JSON object. */
  body: Record<string, unknown> | undefined;
}

/** Follows no redirect, so a token reaches the server that it is for and no other. */
export async function exchange(server: string, path: string, init: RequestInit): Promise<Reply> {
  try {
    const signal = AbortSignal.timeout(REPLY_MS);
    const response = await fetch(server + path, { ...init, redirect: "manual", signal });
    return { status: response.status, body: parseObject(await response.text()) };
  } catch (error) {
    const { message, code } = Object(Object(error).cause ?? error);
    throw new Problem(
      "UNAVAILABLE",
      `${server} did not answer (${message || code}).`,
      "Check its address and your network, then try again.",
    );
  }
}

export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const parsed = JSON.parse(text);
    return parsed?.constructor === Object ? parsed : undefined;
  } catch {
    return undefined;
  }
}

export function bodyOf<T>(server: string, { status, body }: Reply): T {
  if (body && status < 300) return body as T;
  throw (
    Problem.in(body) ??
    new Problem(
      "UNAVAILABLE",
      `${server} answered with status ${status}, and not as Becki does.`,
      "Check its address.",
    )
  );
}
