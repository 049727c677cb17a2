import type * as vscode from "vscode";
import { Problem } from "../api/problem";
import { type Session, vaultOf } from "../connection/session";
import { showPage } from "../pages/frame";
import { answerPage, problemPage, statePage } from "../pages/rows";
import { type Html, html } from "../text/html";
import { Latest } from "./latest";

const FORM = html`<form hidden>
    <input type="text" aria-label="Question" placeholder="Ask your memory" dir="auto">
  </form>
  <div id="answer" aria-live="polite"></div>`;
const HINT = html`<p class="quiet">In plain words, such as “Why did we drop Redis?”</p>`;

export class Ask implements vscode.WebviewViewProvider {
  view: vscode.WebviewView | undefined;
  private asked = { question: "", vault: "" };
  private readonly latest = new Latest<Html>((outcome) =>
    this.show(outcome instanceof Problem ? problemPage(outcome.message) : outcome),
  );

  constructor(
    private readonly root: vscode.Uri,
    private readonly session: Session,
    private readonly onVisibility: () => void,
  ) {
    session.onChange(() => this.refresh());
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    view.webview.onDidReceiveMessage(({ question }: { question?: string }) =>
      question === undefined ? this.refresh() : this.ask(question.trim()),
    );
    view.onDidChangeVisibility(() => {
      this.onVisibility();
      void this.refresh();
    });
    view.onDidDispose(() => {
      this.view = undefined;
    });
    showPage(view.webview, this.root, FORM, "build/page/ask.js");
    this.onVisibility();
  }

  private async ask(question: string): Promise<void> {
    this.asked = { question, vault: vaultOf(this.session.state) };
    this.show(html`<p class="quiet">Searching…</p>`);
    await this.latest.load(() => this.search("ask"));
  }

  /** So that what is forgotten or replaced leaves the answer. It is no new recall. */
  private async refresh(): Promise<void> {
    if (this.view?.visible) await this.latest.load(() => this.search("peek"));
  }

  private async search(how: "ask" | "peek"): Promise<Html> {
    const [{ api, state }, { question, vault }] = [this.session, this.asked];
    if (state.name !== "ready") return statePage(state);
    // A question goes only to the vault that it was put to.
    if (!question || vault !== vaultOf(state)) return HINT;
    return answerPage(await api[how](question));
  }

  private show({ markup }: Html): void {
    void this.view?.webview.postMessage({ markup, canAsk: this.session.state.name === "ready" });
  }
}
