// Signs in, and switches between the views.

import { openBrowse } from "./browse.js";
import { closeDetail } from "./detail.js";
import { byId, say } from "./dom.js";
import { attempt } from "./messages.js";
import { beat, onPulse } from "./pulse.js";
import { openReview } from "./review.js";
import { signIn, signOut } from "./session.js";
import { enterVault } from "./vault.js";

// Each makes its view, and gives what to call whenever that is shown.
const VIEWS = { graph: openGraph, browse: openBrowse, review: openReview };
const opened = new Map();

/** The library is most of the page's weight, so it is loaded only here. */
async function openGraph(session) {
  const view = await import("./graph/view.js");
  return view.openGraph(session);
}

function hasWebGl() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

async function showView(session) {
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(VIEWS, asked) ? asked : Object.keys(VIEWS)[0];
  closeDetail();
  for (const link of byId("views").children) {
    const isShown = link.hash === `#${name}`;
    link.ariaCurrent = isShown ? "page" : null;
    byId(link.hash.slice(1)).hidden = !isShown;
  }
  if (!opened.has(name)) opened.set(name, VIEWS[name](session));
  (await opened.get(name))();
}

async function start(signedIn) {
  const isReader = (await enterVault()).role === "reader";
  const session = { ...signedIn, can_write: signedIn.can_write && !isReader, isReader };
  if (!hasWebGl()) {
    delete VIEWS.graph;
    byId("views").firstElementChild.remove();
    byId("no-graph").hidden = false;
  }
  byId("views").hidden = byId("account").hidden = false;
  byId("read-only").hidden = session.can_write;
  byId("sign-out").onclick = signOut;
  say(byId("user"), session.user);
  onPulse(({ status }) => say(byId("pending"), String(status.review.pending || "")));
  addEventListener("hashchange", () => showView(session));
  showView(session);
  beat();
}

signIn((session) => attempt(() => start(session)));
