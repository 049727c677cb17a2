import * as vscode from "vscode";
import { Problem } from "../api/problem";
import { type Session, vaultOf } from "../connection/session";
import { inert, oneLine } from "../text/inert";
import type { Contents } from "./groups";
import { groupItem, type Item } from "./items";
import { Latest } from "./latest";

// With neither rows nor a message, a view shows its welcome for the state in `becki.state`.
const NOTHING: Contents = { groups: [], empty: "" };

/** A view of rows in groups. It reads only while it is visible. */
export class Tree implements vscode.TreeDataProvider<Item>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly view: vscode.TreeView<Item>;
  private readonly owned: vscode.Disposable[];
  private readonly latest = new Latest<Contents>((outcome) => this.show(outcome));
  private items: Item[] = [];
  private vault = "";
  private pages = 1;

  constructor(
    private readonly id: string,
    private readonly session: Session,
    private readonly read: (pages: number) => Promise<Contents>,
    private readonly hasCheckboxes = false,
  ) {
    const options = { treeDataProvider: this, manageCheckboxStateManually: true };
    this.view = vscode.window.createTreeView(id, options);
    this.owned = [
      this.view,
      this.view.onDidChangeVisibility(() => this.refresh()),
      vscode.commands.registerCommand(`${id}.more`, () => {
        this.pages++;
        return this.refresh();
      }),
    ];
    session.onChange(() => this.refresh());
  }

  getTreeItem(item: Item): Item {
    return item;
  }

  getChildren(item?: Item): Item[] {
    return item?.children ?? this.items;
  }

  async refresh(): Promise<void> {
    const vault = vaultOf(this.session.state);
    if (vault !== this.vault) {
      [this.vault, this.pages] = [vault, 1];
      await this.latest.load(() => NOTHING);
    }
    if (this.vault && this.view.visible) await this.latest.load(() => this.read(this.pages));
  }

  dispose(): void {
    for (const own of this.owned) own.dispose();
  }

  private show(outcome: Contents | Problem): void {
    const contents = outcome instanceof Problem ? { groups: [], empty: outcome.message } : outcome;
    const groups = contents.groups.filter((group) => group.rows.length || group.hasMore);
    this.view.message = groups.length ? "" : inert(contents.empty);
    this.view.description = oneLine(contents.subject ?? "");
    this.items = groups.map((group) => groupItem(group, this.id, this.hasCheckboxes));
    this.changed.fire();
  }
}
