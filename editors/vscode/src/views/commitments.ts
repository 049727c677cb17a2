import * as vscode from "vscode";
import type { Row } from "../api/shapes";
import { reporting } from "../commands/reporting";
import { type Session, vaultOf } from "../connection/session";
import { commitments } from "./groups";
import { Tree } from "./tree";

const UNDO_MS = 60_000;

/** The ledger, with a box to tick. A ticked row stays for a minute, and unticking it undoes that. */
export class Commitments {
  readonly tree: Tree;
  private resolved: { row: Row; vault: string }[] = [];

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
      const row = await this.session.api.setResolved(rowId, isResolved);
      const kept = { row, vault: vaultOf(this.session.state) };
      this.resolved = this.resolved.filter((own) => own.row.row_id !== rowId);
      if (isResolved) this.resolved.push(kept);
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
    const page = await this.session.api.entries({ ledger: true }, pages);
    const here = this.resolved.filter((own) => own.vault === vaultOf(this.session.state));
    return commitments(
      page,
      here.map((own) => own.row),
    );
  }
}
