// A search box, with Becki's verdict and the rows that she found.

import { latestOnly } from "./api.js";
import { element, fill, refill } from "./dom.js";
import { attempt } from "./messages.js";
import { follow } from "./pulse.js";
import { rowList } from "./rows.js";
import { postInVault } from "./vault.js";

const QUERY_CHARACTERS = 8_000;
const VERDICTS = {
  found: ["Found.", "The first rows answer it."],
  unsure: ["Unsure.", "These are only the nearest."],
  nothing: ["Nothing found.", "Try other words."],
};

/**
 * `scope` gives further arguments of the search. `choose` gets the id of a row that is clicked,
 * and `onBest` that of the first. While there is an answer, `holder` has the class "answered".
 */
export function makeSearch(holder, { label, scope = () => ({}), choose, onBest }) {
  const latest = latestOnly();
  // The search whose answer is shown.
  let answered;
  const verdict = element("p.verdict", { role: "status" });
  const results = element("div");
  const box = element("input", {
    type: "search",
    ariaLabel: label,
    placeholder: label,
    maxLength: QUERY_CHARACTERS,
    oninput: () => box.value.trim() || clear(),
  });

  function clear() {
    latest(null);
    answered = undefined;
    box.value = "";
    fill(verdict);
    fill(results);
    holder.classList.remove("answered");
  }

  async function search() {
    const query = box.value.trim();
    if (!query) return;
    fill(verdict, "Searching…");
    answered = undefined;
    const asked = { query, limit: 12, max_tokens: 8_000, ...scope() };
    const reply = await latest(postInVault("peek", asked)).catch((error) => {
      fill(verdict);
      throw error;
    });
    if (!reply) return;
    answered = asked;
    show(reply, fill);
    if (reply.results.length) onBest?.(reply.results[0].row_id);
  }

  async function reread() {
    const reply = answered && (await latest(postInVault("peek", answered)));
    if (reply) show(reply, refill);
  }

  function show(reply, put) {
    const [word, meaning] = VERDICTS[reply.status];
    put(verdict, element(`strong.${reply.status}`, {}, word), " ", reply.note ?? meaning);
    const back = element("button.plain", { onclick: () => (clear(), box.focus()) }, "Clear");
    put(results, rowList(reply.results, choose), back);
    holder.classList.add("answered");
  }

  const onsubmit = (event) => {
    event.preventDefault();
    attempt(search);
  };
  follow(holder, () => attempt(reread));
  fill(holder, element("form", { role: "search", onsubmit }, box), verdict, results);
}
