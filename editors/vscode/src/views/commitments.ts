import * as vscode from "vscode";
import { reporting } from "../commands/reporting";
import { type Session, vaultOf } from "../connection/session";
import { commitments } from "./groups";
import { Tree } from "./tree";

const UNDO_MS = 5 * 60_000;
const MOST_KEPT = 5;

/** The ledger, with a box to tick. A ticked row stays a while, and unticking it undoes that. */
export class Commitments {
  readonly tree: Tree;
  private resolved: { rowId: string; vault: string }[] = [];

  constructor(private readonly session: Session) {
    this.tree = new Tree("becki.commitments", session, (pages) => this.read(pages), true);
    this.tree.view.onDidChangeCheckboxState(async ({ items }) => {
      for (const [{ row }, state] of items) {
        const isTicked = state === vscode.TreeItemCheckboxState.Checked;
        if (row) await reporting(() => this.setResolved(row.row_id, isTicked));
      }
    });
  }

  async setResolved(rowId: string, isResolved: boolean): Promise<void> {
    try {
      await this.session.api.setResolved(rowId, isResolved);
      const kept = { rowId, vault: vaultOf(this.session.state) };
      this.resolved = this.resolved.filter((own) => own.rowId !== rowId);
      if (isResolved) this.resolved = [kept, ...this.resolved].slice(0, MOST_KEPT);
      setTimeout(() => {
        this.resolved = this.resolved.filter((own) => own !== kept);
        void this.tree.refresh();
      }, UNDO_MS).unref();
    } finally {
      // Also after a failure, which must take the tick back.
      await Promise.all([this.tree.refresh(), this.session.check()]);
    }
  }

  private async read(pages: number) {
    const { api, state } = this.session;
    const here = this.resolved.filter((own) => own.vault === vaultOf(state));
    // Read again, as one may have been forgotten since.
    const kept = await Promise.allSettled(here.map((own) => api.why(own.rowId)));
    const rows = kept.flatMap((own) => (own.status === "fulfilled" ? [own.value.row] : []));
    return commitments(await api.entries({ ledger: true }, pages), rows);
  }
}
