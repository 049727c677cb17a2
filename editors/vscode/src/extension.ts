import * as vscode from "vscode";
import { BrowserSignIn } from "./commands/browserSignIn";
import { Connect } from "./commands/connect";
import { openPage } from "./commands/openPage";
import { Remember } from "./commands/remember";
import { reporting, working } from "./commands/reporting";
import { whyLine } from "./commands/whyLine";
import { Installation } from "./connection/installation";
import { Login } from "./connection/login";
import { Session } from "./connection/session";
import { Detail } from "./views/detail";
import { openSidebar } from "./views/sidebar";
import { Workplace } from "./workplace";

export function activate(context: vscode.ExtensionContext): void {
  const login = new Login(context.secrets);
  const workplace = new Workplace();
  const session = new Session(login, new Installation(chosenHome), () => workplace.here());
  const detail = new Detail(context.extensionUri, session);
  const commitments = openSidebar(context, session, workplace, detail);
  const browser = new BrowserSignIn(context.extension.id);
  const connect = new Connect(session, login, browser);
  const remember = new Remember(session, workplace);

  context.subscriptions.push(
    detail,
    vscode.window.registerUriHandler(browser),
    command("connect", () => connect.run()),
    command("signOut", () => connect.signOut()),
    command("remember", () => remember.run()),
    command("whyLine", () => working("Asking Becki", () => whyLine(session, workplace, detail))),
    command("open", (rowId: string) => detail.open((api) => api.why(rowId))),
    command("setResolved", (rowId: string, is: boolean) => commitments.setResolved(rowId, is)),
    command("refresh", async () => {
      await session.wake();
      if ("problem" in session.state) throw session.state.problem;
    }),
    command("graph", async () => {
      const api = await working("Connecting to Becki", () => session.ready());
      await openPage(await api.graphLink());
    }),
  );
}

/** Only the user's own settings count: a home names a program to run, and holds a token. */
function chosenHome(): string | undefined {
  return vscode.workspace.getConfiguration("becki").inspect<string>("home")?.globalValue;
}

function command<T extends unknown[]>(name: string, act: (...given: T) => PromiseLike<unknown>) {
  return vscode.commands.registerCommand(`becki.${name}`, (...given: T) =>
    reporting(async () => act(...given)),
  );
}
