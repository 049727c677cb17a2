// Signing in with the link's code, and out again.

import { dropSession, keepSession, post, request, session } from "./api.js";
import { attempt, leave, showGate } from "./messages.js";

const codeInAddress = () => new URLSearchParams(location.hash.slice(1)).get("code");

/** Calls `start` with the session once there is one, or else shows why there is none. */
export function signIn(start) {
  // A new link that is opened in this tab changes only the fragment.
  addEventListener("hashchange", () => codeInAddress() && location.reload());
  const code = codeInAddress();
  if (!code) return session() ? start(session()) : showGate();

  history.replaceState(null, "", location.pathname);
  dropSession();
  return attempt(async () => {
    try {
      keepSession(await post("graph/session", { code }));
    } catch (error) {
      if (!["UNAUTHORIZED", "INVALID_INPUT"].includes(error.code)) throw error;
      return showGate("used-link");
    }
    return start(session());
  });
}

/** The tab forgets its token even if the server cannot be told. */
export const signOut = () =>
  request("DELETE", "graph/session")
    .catch(() => {})
    .then(() => leave("signed-out"));
