// Proposals, to approve, reject, or take back.

import { latestOnly } from "./api.js";
import { showRow } from "./detail.js";
import { byId, element, fill } from "./dom.js";
import { attempt, message } from "./messages.js";
import { beat, onPulse } from "./pulse.js";
import { rowButton } from "./rows.js";
import { postInVault } from "./vault.js";

const TOOL = "tools/becki_review_proposals";
// The question, and what the older and the newer row are to it.
const TYPES = {
  supersede: ["Has this been replaced?", "Older", "Newer"],
  resolve: ["Is this finished?", "Open item", "What may finish it"],
  merge: ["Do these say the same?", "Older", "Newer"],
};
const OUTCOMES = {
  approved: "Approved.",
  rejected: "Rejected.",
  lapsed: "One of its rows has changed, so it no longer applies.",
};

export function openReview({ can_write: canWrite, isReader }) {
  const [list, more] = [byId("proposals"), byId("more-proposals")];
  const latest = latestOnly();

  const load = (cursor = "") =>
    attempt(async () => {
      const reply = await latest(postInVault(TOOL, { cursor }));
      if (!reply) return;
      const cards = reply.proposals.map((proposal) => card(proposal, canWrite));
      if (cursor) {
        list.append(...cards);
        cards[0]?.querySelector("button").focus();
      } else {
        fill(list, cards.length ? cards : !isReader && nothingToReview());
      }
      more.hidden = !reply.next_cursor;
      more.onclick = () => load(reply.next_cursor);
    });

  // Cards are left alone, as one may be about to be undone.
  onPulse(({ status }) => status.review.pending && list.querySelector(".message") && load());
  byId("may-not-review").hidden = canWrite || isReader;
  byId("only-reader").hidden = !isReader;
  return load;
}

function nothingToReview() {
  const when = "Becki looks each night. Run `becki review --scan` to look now.";
  return element("div.message", {}, message("Nothing to review", when));
}

function card(first, canWrite) {
  const [question, ...roles] = TYPES[first.type];
  const pair = element("div.pair");
  const outcome = element("span", { role: "status" });
  const buttons = element("span.buttons");

  const decide = (action) =>
    attempt(async () => {
      const reply = await postInVault(TOOL, { action, proposal_id: first.proposal_id });
      show(reply.proposals[0]);
      buttons.firstElementChild?.focus();
      beat();
    });
  const button = (name, text) => element(name, { onclick: () => decide(text.toLowerCase()) }, text);

  function show({ older, newer, status }) {
    const side = (row, at) =>
      element("div", {}, element("p.role", {}, roles[at]), rowButton(row, showRow));
    fill(pair, [older, newer].map(side));
    fill(outcome, OUTCOMES[status]);
    fill(
      buttons,
      status === "pending" && [button("button.primary", "Approve"), button("button", "Reject")],
      ["approved", "rejected"].includes(status) && button("button", "Undo"),
    );
  }

  show(first);
  return element(
    "article.proposal",
    { ariaLabel: question },
    element("h3", {}, question),
    element("p.quiet", {}, first.reason),
    pair,
    canWrite && element("p.decision", {}, outcome, buttons),
  );
}
