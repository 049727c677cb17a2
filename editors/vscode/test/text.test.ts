import assert from "node:assert/strict";
import { test } from "node:test";
import { Problem } from "../src/api/problem";
import { answerPage, explanationPage, statePage } from "../src/pages/rows";
import { inert, oneLine } from "../src/text/inert";
import { factsOf, whenDue } from "../src/text/phrases";
import { row } from "./rig";

const MARKUP = `"'><img src=x onerror=alert(1)><script>alert(1)</script>`;

test("no field of a row becomes markup", () => {
  const texts = "kind status content title why note project vault owner speaker branch".split(" ");
  const source = { kind: MARKUP, ref: MARKUP, title: MARKUP, author: MARKUP };
  const stated = row(MARKUP, {
    ...Object.fromEntries(texts.map((name) => [name, MARKUP])),
    paths: [MARKUP],
    origin: { user: MARKUP, agent: MARKUP },
  });
  const rest = { evidence: [{ quote: MARKUP, source }], history: [stated], related: [stated] };
  const pages = [
    explanationPage({ row: stated, ...rest }, MARKUP),
    explanationPage({ row: { ...stated, source }, ...rest }),
    answerPage({ status: "found", results: [stated], note: MARKUP }),
    statePage({ name: "unreachable", problem: new Problem("UNAVAILABLE", MARKUP, MARKUP) }),
  ];
  for (const { markup } of pages) {
    assert.doesNotMatch(markup, /<img|<script|"'/);
    assert.match(markup, /&#60;script&#62;/);
  }
});

test("icons and links read the same and do nothing", () => {
  const text = "$(trash) [Allow](command:workbench.action.quit) a[0](x)";
  assert.doesNotMatch(inert(text), /\$\(|\]\(/);
  assert.equal(inert(text).replaceAll("\u2060", ""), text);
});

test("a label is one line, in its own order, cut between characters", () => {
  assert.equal(oneLine(" a\r\n\tb\u202ec\u001b "), "a b\ufffdc\ufffd");
  assert.equal(oneLine("😀😀😀", 2), "😀😀…");
});

test("a shared row names its vault and its author, and a personal one neither", () => {
  const origin = { user: "dev@example.com" };
  assert.deepEqual(factsOf(row("a", { origin, vault: "team" })).slice(0, -1), [
    "vault team",
    "by dev@example.com",
  ]);
  assert.equal(factsOf(row("a", { origin })).length, 1);
});

test("each verdict is said", () => {
  const said = (status: "unsure" | "nothing") => answerPage({ status, results: [] }).markup;
  assert.match(said("unsure"), /not sure/);
  assert.match(said("nothing"), /knows nothing/);
});

test("a due date counts in the user's own days", () => {
  for (const zone of ["Pacific/Auckland", "America/Los_Angeles"]) {
    process.env.TZ = zone;
    for (const now of [new Date(2026, 2, 8, 0, 5), new Date(2026, 2, 8, 23, 55)]) {
      assert.deepEqual(
        ["2026-03-07", "2026-03-08", "2026-03-09", "2026-03-18"].map((due) => whenDue(due, now)),
        ["1 day overdue", "due today", "due tomorrow", "due in 10 days"],
      );
    }
  }
});
