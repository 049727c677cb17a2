import * as vscode from "vscode";
import { Problem } from "../api/problem";
import { inert } from "../text/inert";

const MENDED_BY_CONNECTING = ["ABSENT", "UNAUTHORIZED"];

/** Runs what the user asked for, and tells them if it fails. */
export async function reporting(act: () => Promise<unknown>): Promise<void> {
  try {
    await act();
  } catch (error) {
    const { code, message } = Problem.of(error);
    const choices = MENDED_BY_CONNECTING.includes(code) ? ["Connect"] : [];
    void vscode.window
      .showErrorMessage(inert(message), ...choices)
      .then((choice) => choice && vscode.commands.executeCommand("becki.connect"));
  }
}

export function tell(message: string, ...choices: string[]): Thenable<string | undefined> {
  return vscode.window.showInformationMessage(inert(message), ...choices);
}

export function working<T>(title: string, act: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, act);
}
