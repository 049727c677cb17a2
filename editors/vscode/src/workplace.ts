import { dirname } from "node:path";
import * as vscode from "vscode";
import { Problem } from "./api/problem";
import type { Where } from "./api/shapes";
import { type Place, Places } from "./git/places";
import { routingFolder } from "./git/repository";

// Leafing through tabs is one move.
const SETTLE_MS = 150;

/** Where the user works: the repository of the file in front of them, or else of the open folder. */
export class Workplace {
  private readonly places = new Places();
  private lastFile: vscode.Uri | undefined;
  private current: Promise<Where> | undefined;

  /** Tells of each move to another file, folder or state of trust. */
  onMove(listener: (isOtherProject: boolean) => void): vscode.Disposable {
    let timer: NodeJS.Timeout | undefined;
    let last: Place | undefined;
    const look = async () => {
      const [before, now] = [last, await this.place().catch(() => undefined)];
      last = now;
      const isOtherProject = !now || now.top !== before?.top;
      if (isOtherProject || now.path !== before?.path) listener(isOtherProject);
    };
    const settle = () => {
      this.current = undefined;
      clearTimeout(timer);
      timer = setTimeout(look, SETTLE_MS);
    };
    return vscode.Disposable.from(
      vscode.window.onDidChangeActiveTextEditor(settle),
      vscode.workspace.onDidChangeWorkspaceFolders(settle),
      vscode.workspace.onDidGrantWorkspaceTrust(settle),
      { dispose: () => clearTimeout(timer) },
    );
  }

  async place(): Promise<Place | undefined> {
    const file = this.file();
    const found = file && (await this.placeOf(file));
    if (found) return found;
    requireTrust();
    for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
      const place = uri.scheme === "file" && (await this.places.ofFolder(uri.fsPath));
      if (place) return place;
    }
    return undefined;
  }

  /** Every call needs it, so git is asked only after a move, or while a repository has no key. */
  async here(): Promise<Where> {
    this.current ??= this.findHere();
    const where = await this.current;
    if (where.project && !(where.project.root ?? where.project.remote)) this.current = undefined;
    return where;
  }

  async placeOf(file: vscode.Uri): Promise<Place | undefined> {
    requireTrust();
    return file.scheme === "file" ? this.places.ofFile(file.fsPath) : undefined;
  }

  private async findHere(): Promise<Where> {
    const place = await this.place().catch(() => undefined);
    if (place) return { project: place.project, folder: place.folder };
    const file = this.file();
    const open =
      (file && vscode.workspace.getWorkspaceFolder(file)) ?? vscode.workspace.workspaceFolders?.[0];
    const folder = open?.uri.scheme === "file" ? open.uri.fsPath : file && dirname(file.fsPath);
    return { folder: folder && (await routingFolder(folder)) };
  }

  /** A file that is still in sight counts while the focus is on a row's page. */
  private file(): vscode.Uri | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    const last = visibleTextEditors.filter(({ document }) => document.uri === this.lastFile);
    const uris = [activeTextEditor, ...last].map((editor) => editor?.document.uri);
    this.lastFile = uris.find((uri) => uri?.scheme === "file");
    return this.lastFile;
  }
}

function requireTrust(): void {
  if (vscode.workspace.isTrusted) return;
  throw new Problem("UNTRUSTED", "Becki runs git only in a trusted workspace.", "Trust this one.");
}
