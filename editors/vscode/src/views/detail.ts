import * as vscode from "vscode";
import type { Api } from "../api/api";
import { Problem } from "../api/problem";
import type { Explanation } from "../api/shapes";
import { type Session, vaultOf } from "../connection/session";
import { showPage } from "../pages/frame";
import { explanationPage, problemPage, statePage } from "../pages/rows";
import { type Html, html } from "../text/html";
import { Latest } from "./latest";

type Explain = (api: Api) => Promise<Explanation>;

/** One row whole, beside the code. It follows the vault, so a forgotten row leaves it too. */
export class Detail implements vscode.Disposable {
  panel: vscode.WebviewPanel | undefined;
  private subject: { explain: Explain; lead: string; vault: string } | undefined;
  private turn = 0;
  private readonly latest = new Latest<Html>((outcome) =>
    this.show(outcome instanceof Problem ? problemPage(reasonFor(outcome)) : outcome),
  );

  constructor(
    private readonly root: vscode.Uri,
    private readonly session: Session,
  ) {
    session.onChange(() => this.refresh());
  }

  /** Opens nothing if the first reading fails. */
  async open(explain: Explain, lead = ""): Promise<void> {
    const subject = { explain, lead, vault: vaultOf(this.session.state) };
    const turn = ++this.turn;
    const page = explanationPage(await explain(this.session.api), lead);
    if (turn !== this.turn) return;
    this.subject = subject;
    this.panel ??= this.create();
    this.panel.reveal(undefined, true);
    await this.latest.load(() => page);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(): vscode.WebviewPanel {
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const options = { enableFindWidget: true };
    const panel = vscode.window.createWebviewPanel("becki.detail", "Becki", place, options);
    panel.onDidDispose(() => {
      this.panel = undefined;
    });
    return panel;
  }

  private async refresh(): Promise<void> {
    const [{ api, state }, subject] = [this.session, this.subject];
    if (!this.panel || !subject) return;
    if (state.name !== "ready") return this.latest.load(() => statePage(state));
    if (subject.vault !== vaultOf(state)) return this.dispose();
    await this.latest.load(async () => explanationPage(await subject.explain(api), subject.lead));
  }

  private show(page: Html): void {
    if (this.panel) showPage(this.panel.webview, this.root, html`<article>${page}</article>`);
  }
}

function reasonFor({ code, message }: Problem): string {
  return code === "NOT_FOUND" ? "This is no longer in memory." : message;
}
