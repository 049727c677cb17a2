import * as vscode from "vscode";
import { Problem } from "../api/problem";
import { beginSignIn, type Grant } from "../connection/oauth";
import { openPage } from "./openPage";

const PATIENCE_MS = 5 * 60_000;

/** The browser comes back through the editor, which works wherever the extension itself runs. */
export class BrowserSignIn implements vscode.UriHandler {
  private readonly waiting = new Map<string, (answer: URLSearchParams) => void>();

  constructor(private readonly extensionId: string) {}

  /** Anyone can send one, so it counts only with the state of an attempt under way. */
  handleUri(uri: vscode.Uri): void {
    const answer = new URLSearchParams(uri.query);
    this.waiting.get(answer.get("state") ?? "")?.(answer);
  }

  /** Undefined if the user gives up. */
  async run(server: string): Promise<Grant | undefined> {
    const { env, Uri } = vscode;
    const own = Uri.from({ scheme: env.uriScheme, authority: this.extensionId, path: "/sign-in" });
    const redirect = (await env.asExternalUri(own)).toString(true);
    const attempt = await beginSignIn(server, env.appName, redirect);
    const progress = {
      location: vscode.ProgressLocation.Notification,
      title: "Waiting for you to allow Becki in the browser",
      cancellable: true,
    };
    let timer: NodeJS.Timeout | undefined;
    try {
      const answer = await vscode.window.withProgress(
        progress,
        (_, cancelled) =>
          new Promise<URLSearchParams | undefined>((resolve, reject) => {
            this.waiting.set(attempt.state, resolve);
            cancelled.onCancellationRequested(() => resolve(undefined));
            timer = setTimeout(() => reject(tooLate()), PATIENCE_MS);
            // Not given up if it is not opened: the user may have copied the address instead.
            openPage(attempt.page).catch(reject);
          }),
      );
      return answer && (await attempt.finish(answer));
    } finally {
      clearTimeout(timer);
      this.waiting.delete(attempt.state);
    }
  }
}

function tooLate(): Problem {
  return new Problem(
    "UNAVAILABLE",
    "The browser did not come back within five minutes.",
    "Try again, or use an install token.",
  );
}
