/** Runs inside the Ask view: sends the question out, and shows what comes back. */

declare function acquireVsCodeApi(): { postMessage(message: { question?: string }): void };

const editor = acquireVsCodeApi();
const form = document.querySelector("form");
const input = document.querySelector("input");
const answer = document.querySelector("#answer");

if (form && input && answer) {
  let shown = "";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    editor.postMessage({ question: input.value });
  });
  window.addEventListener("focus", () => {
    if (document.activeElement === document.body) input.focus();
  });
  window.addEventListener("message", ({ origin, data }) => {
    if (origin !== window.origin) return;
    form.hidden = !data.canAsk;
    // Escaped where it was made. Left alone if it is the same, so as to keep the focus.
    if (data.markup !== shown) answer.innerHTML = data.markup;
    shown = data.markup;
  });
  editor.postMessage({});
}
