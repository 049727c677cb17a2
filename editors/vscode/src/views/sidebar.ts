import * as vscode from "vscode";
import type { Session } from "../connection/session";
import type { Workplace } from "../workplace";
import { Ask } from "./ask";
import { Commitments } from "./commitments";
import type { Detail } from "./detail";
import { briefing, type Contents, thisProject } from "./groups";
import { Tree } from "./tree";
import { Watch } from "./watch";

/** The four views, and what keeps them up to date. */
export function openSidebar(
  context: vscode.ExtensionContext,
  session: Session,
  workplace: Workplace,
  detail: Detail,
): Commitments {
  const readBriefing = async (): Promise<Contents> => {
    const { state } = session;
    const subject = state.name === "ready" && state.hosted ? new URL(state.server).host : "";
    return { ...(await briefing(session.api)), subject };
  };
  const readProject = async (pages: number): Promise<Contents> => {
    const place = await workplace.place();
    if (place) return thisProject(session.api, place, pages);
    return { groups: [], empty: "Open a git repository to see its decisions and dead ends." };
  };
  const commitments = new Commitments(session);
  const briefingTree = new Tree("becki.briefing", session, readBriefing);
  const projectTree = new Tree("becki.project", session, readProject);
  const trees = [briefingTree, projectTree, commitments.tree];
  const noteVisibility = () => watch.noteVisibility(isVisible());
  const ask = new Ask(context.extensionUri, session, noteVisibility);
  const isVisible = () => [...trees, ask].some(({ view }) => view?.visible);
  const watch = new Watch(session, () => isVisible() || Boolean(detail.panel?.visible));

  session.onChange(() =>
    vscode.commands.executeCommand("setContext", "becki.state", session.state.name),
  );
  context.subscriptions.push(
    watch,
    ...trees,
    ...trees.map(({ view }) => view.onDidChangeVisibility(noteVisibility)),
    workplace.onMove((isOtherProject) => {
      void projectTree.refresh();
      if (!isOtherProject) return;
      void briefingTree.refresh();
      // It may lie on the other side of a seal.
      if (isVisible() || detail.panel?.visible) void session.follow();
    }),
    vscode.window.registerWebviewViewProvider("becki.ask", ask, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
  );
  noteVisibility();
  return commitments;
}
