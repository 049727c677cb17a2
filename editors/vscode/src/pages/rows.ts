/** Rows, answers and explanations as HTML. */

import type { Answer, Explanation, Row } from "../api/shapes";
import type { State } from "../connection/session";
import { type Html, html } from "../text/html";
import {
  describeOrigin,
  describeSource,
  factsOf,
  isLive,
  isTask,
  kindOf,
  wordsOf,
} from "../text/phrases";

/** The only commands that a page's links may run. */
export const LINKED_COMMANDS = [
  "becki.open",
  "becki.setResolved",
  "becki.connect",
  "becki.refresh",
];

const VERDICTS = {
  found: "Found.",
  unsure: "Becki is not sure. These are only the nearest.",
  nothing: "Becki knows nothing about that.",
};

export function answerPage({ status, results, note }: Answer): Html {
  return html`<p class="verdict" data-verdict="${status}">${VERDICTS[status]}</p>
    ${results.map(card)} ${note && html`<p class="quiet">${note}</p>`}`;
}

export function explanationPage({ row, evidence, history, related }: Explanation, lead = ""): Html {
  const quotes = evidence.map(
    ({ quote, source }) => html`<figure>
      ${row.kind !== "passage" && html`<blockquote class="text" dir="auto">${quote}</blockquote>`}
      <figcaption class="quiet">${describeSource(source)}</figcaption>
    </figure>`,
  );
  const isOpen = isLive(row);
  return html`${lead && html`<p class="lead">${lead}</p>`}
    <header data-kind="${row.kind}">
      ${facts(row)} ${row.title && html`<h1 dir="auto">${row.title}</h1>`}
      <p class="text words" dir="auto">${wordsOf(row)}</p>
      ${evidence.length === 0 && html`<p class="quiet">${describeOrigin(row)}</p>`}
      ${
        isTask(row) &&
        (isOpen || row.status === "resolved") &&
        button(isOpen ? "Resolve" : "Reopen", "becki.setResolved", row.row_id, isOpen)
      }
    </header>
    ${section("Why", paragraphs(row.why))} ${section("How it ended", paragraphs(row.note))}
    ${section("Evidence", quotes)} ${section("Files", paragraphs(row.paths?.join("\n")))}
    ${section("History, oldest first", history.map(card))} ${section("Related", related.map(card))}`;
}

/** In place of a page while there is no server to ask. */
export function statePage(state: State): Html {
  if (!("problem" in state)) return html`<p>Connecting to Becki…</p>`;
  const retry = { stopped: "Start Becki", unreachable: "Try again", absent: "", signedOut: "" };
  return html`<p>${state.name === "signedOut" && "You are signed out."} ${state.problem.message}</p>
    ${retry[state.name] && button(retry[state.name], "becki.refresh")}
    ${button("Connect", "becki.connect")}`;
}

export function problemPage(message: string): Html {
  return html`<p class="problem" role="alert">${message}</p>`;
}

function card(row: Row): Html {
  const why = row.why && !row.content.includes(row.why) ? row.why : undefined;
  return html`<a class="card" href="${link("becki.open", row.row_id)}" title="Open"
    data-kind="${row.kind}" data-status="${row.status}">
    <p class="text" dir="auto">${wordsOf(row)}</p>
    ${why && html`<p class="text" dir="auto"><b>Why:</b> ${why}</p>`} ${facts(row)}
  </a>`;
}

function facts(row: Row): Html {
  const rest = factsOf(row).map((fact) => html` · <bdi>${fact}</bdi>`);
  return html`<p class="quiet"><span class="kind">${kindOf(row)}</span>${rest}</p>`;
}

function paragraphs(text: string | undefined): Html[] {
  return text ? [html`<p class="text" dir="auto">${text}</p>`] : [];
}

function section(title: string, parts: Html[]): Html | false {
  return parts.length > 0 && html`<section><h2>${title}</h2>${parts}</section>`;
}

function button(label: string, command: string, ...given: unknown[]): Html {
  return html`<a class="button" href="${link(command, ...given)}" title="${label}">${label}</a>`;
}

function link(command: string, ...given: unknown[]): string {
  return `command:${command}?${encodeURIComponent(JSON.stringify(given))}`;
}
