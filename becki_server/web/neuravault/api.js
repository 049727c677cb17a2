// Requests to the server. The token lives in this tab alone: a cookie would reach every port.

const KEY = "becki.session";
const PATIENCE_MS = 60_000;

export const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);

export class Failure extends Error {
  constructor({ code, cause, next_step }) {
    super(cause);
    this.code = code;
    this.nextStep = next_step;
  }
}

const AWAY = {
  code: "AWAY",
  cause: "Becki's server does not answer.",
  next_step: isLocal
    ? "Run `becki graph` to start it and open this page again."
    : "Check your connection. The page goes on when the server is back.",
};

export const session = () => JSON.parse(sessionStorage.getItem(KEY));
export const keepSession = (given) => sessionStorage.setItem(KEY, JSON.stringify(given));
export const dropSession = () => sessionStorage.removeItem(KEY);

export async function request(method, route, body) {
  const token = session()?.token;
  let response, reply;
  try {
    response = await fetch(`/api/v1/${route}`, {
      method,
      headers: {
        "Content-Type": "application/json",
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: body && JSON.stringify(body),
      credentials: "omit",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    reply = response.status === 204 ? {} : await response.json();
  } catch {
    throw new Failure(AWAY);
  }
  if (!response.ok) throw new Failure(reply.error?.code ? reply.error : AWAY);
  return reply;
}

export const post = (route, body = {}) => request("POST", route, body);

/** For one place on the page: an answer that a later request has overtaken comes back as null. */
export function latestOnly() {
  let latest;
  return async (promise) => {
    latest = promise;
    const reply = await promise;
    return latest === promise ? reply : null;
  };
}
