import * as vscode from "vscode";
import { Api } from "../api/api";
import { Problem } from "../api/problem";
import { installToken, publicAddress, serverAddress } from "../connection/address";
import type { Login } from "../connection/login";
import { type Grant, revoke } from "../connection/oauth";
import type { Session } from "../connection/session";
import { inert } from "../text/inert";
import type { BrowserSignIn } from "./browserSignIn";
import { tell } from "./reporting";

const TITLE = "Connect to Becki";
const BROWSER = { label: "Sign in with the browser", description: "To a hosted server" };
const TOKEN = { label: "Use an install token", description: "From a server's account page" };
const MACHINE = {
  label: "Use the Becki on this machine",
  description: "As the becki command does",
};

/** Choosing whose memory the editor shows. */
export class Connect {
  constructor(
    private readonly session: Session,
    private readonly login: Login,
    private readonly browser: BrowserSignIn,
  ) {}

  async run(): Promise<void> {
    const options = { title: TITLE, ignoreFocusOut: true };
    const way = await vscode.window.showQuickPick([BROWSER, TOKEN, MACHINE], options);
    if (!way) return;
    const grant = way === MACHINE ? undefined : await this.signIn(way === BROWSER);
    if (!grant && way !== MACHINE) return;
    await this.replace(grant);
    await this.session.wake();
    const { state } = this.session;
    if ("problem" in state) throw state.problem;
    if (state.name !== "ready") return;
    const whose = state.hosted ? `${state.server} as ${state.user}` : "the Becki on this machine";
    void tell(`Connected to ${whose}.`);
  }

  /** The address stays, so that the editor does not pass to another vault unasked. */
  async signOut(): Promise<void> {
    const grant = await this.login.read();
    if (!grant) {
      void tell("The editor has no sign-in of its own. It follows `becki login` and `logout`.");
      return;
    }
    await this.replace({ url: grant.url, token: "" });
    await this.session.wake();
  }

  private async signIn(byBrowser: boolean): Promise<Grant | undefined> {
    const url = await ask(serverAddress, {
      prompt: "The server's address.",
      placeHolder: "https://becki.example.com",
      value: (await this.login.read())?.url ?? "",
    });
    if (!url) return undefined;
    if (byBrowser) return this.browser.run(url);
    await publicAddress(url);
    const prompt = inert(`An install token from ${url}/account.`);
    const token = await ask(installToken, { prompt, password: true });
    if (!token) return undefined;
    // Tried first, so that a wrong token replaces no sign-in that works.
    await new Api({ locate: async () => ({ url, token, hosted: true }) }).status();
    return { url, token };
  }

  private async replace(grant: Grant | undefined): Promise<void> {
    const old = await this.login.read();
    await this.login.save(grant);
    if (!old) return;
    revoke(old).catch(() =>
      tell(`${old.url} did not answer, so disconnect this editor on its account page.`),
    );
  }
}

async function ask(parse: (text: string) => string, options: vscode.InputBoxOptions) {
  const typed = await vscode.window.showInputBox({
    ...options,
    title: TITLE,
    ignoreFocusOut: true,
    validateInput: (text) => {
      try {
        parse(text);
        return undefined;
      } catch (error) {
        return inert(Problem.of(error).message);
      }
    },
  });
  return typed && parse(typed);
}
