import * as vscode from "vscode";
import { Problem } from "../api/problem";
import type { Session } from "../connection/session";
import { commitsBehind } from "../git/blame";
import type { Detail } from "../views/detail";
import type { Workplace } from "../workplace";

export async function whyLine(session: Session, workplace: Workplace, detail: Detail) {
  const editor = vscode.window.activeTextEditor;
  const [text, line] = [editor?.document.getText() ?? "", (editor?.selection.active.line ?? 0) + 1];
  const place = editor && (await workplace.placeOf(editor.document.uri));
  if (!place?.path) {
    throw new Problem(
      "INVALID_INPUT",
      "The cursor is in no file of a git repository.",
      "Put it on a line that git tracks.",
    );
  }
  const { top, path } = place;
  const commits = await commitsBehind(top, path, text, line);
  await session.ready();
  const lead = `${path}:${line} was last changed in ${commits[0]?.slice(0, 10)}.`;
  await detail.open((api) => api.blame(commits, path, place), lead);
}
