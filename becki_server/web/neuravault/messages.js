// What the page says when it cannot show memory: the cause, and the next step.

import { Failure, dropSession, isLocal } from "./api.js";
import { byId, element, fill } from "./dom.js";

const GATE_KEY = "becki.gate";
const GATES = {
  "signed-out": ["You are signed out", "NeuraVault opens from a link that signs you in."],
  "used-link": ["This link no longer works", "A link works once, and only for a minute."],
  ended: ["Your sign-in has ended", "It lasts twelve hours, or until its token is revoked."],
};

/** Words between backticks are set as code. */
export const withCode = (text) =>
  text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));

export const message = (title, ...paragraphs) => [
  element("h2", {}, title),
  paragraphs.map((text) => element("p", {}, withCode(text))),
];

export const holdsNothing = ({ entries, sources }) =>
  !Object.keys({ ...entries, ...sources }).length;

export const emptyVault = () =>
  message(
    "Nothing is remembered yet",
    "Run `becki init` in a repository, and its history's decisions and dead ends appear here.",
    "Or ask a connected AI tool to remember something.",
  );

export function showGate(reason = sessionStorage.getItem(GATE_KEY) ?? "signed-out") {
  sessionStorage.removeItem(GATE_KEY);
  const account = element("a", { href: "/account" }, "your account page");
  fill(
    byId("gate"),
    message(...GATES[reason], "Run `becki graph` for a new link."),
    !isLocal && element("p", {}, "Or open it from ", account, "."),
  ).hidden = false;
}

/** By loading the page again, so that nothing of the vault stays in it. */
export function leave(reason) {
  dropSession();
  sessionStorage.setItem(GATE_KEY, reason);
  location.reload();
}

let retry;

/** Runs `action`. If the server fails it, the page says so and offers to try again. */
export async function attempt(action) {
  try {
    await action();
    if (retry === action) clearTrouble();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error.code === "UNAUTHORIZED") leave("ended");
    else showTrouble(error, action);
  }
}

function clearTrouble() {
  retry = undefined;
  fill(byId("trouble"));
}

function showTrouble(failure, action) {
  if (retry === action) return;
  retry = action;
  const again = () => {
    clearTrouble();
    attempt(action);
  };
  const cause = element("strong", {}, withCode(failure.message));
  fill(
    byId("trouble"),
    element("p", {}, cause, " ", withCode(failure.nextStep)),
    element("button", { onclick: again }, "Try again"),
    element("button.plain", { onclick: clearTrouble }, "Dismiss"),
  );
}
