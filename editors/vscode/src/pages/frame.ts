import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { type Html, html } from "../text/html";
import { LINKED_COMMANDS } from "./rows";

/** Puts a page in a webview that can load our style sheet, our one script if named, and no more. */
export function showPage(webview: vscode.Webview, root: vscode.Uri, body: Html, script?: string) {
  const folders = ["media", "build/page"].map((name) => vscode.Uri.joinPath(root, name));
  const address = (path: string) => `${webview.asWebviewUri(vscode.Uri.joinPath(root, path))}`;
  const nonce = script && randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `style-src ${webview.cspSource}`,
    ...(nonce ? [`script-src 'nonce-${nonce}'`] : []),
  ];
  webview.options = {
    enableScripts: Boolean(script),
    enableCommandUris: LINKED_COMMANDS,
    localResourceRoots: folders,
  };
  webview.html = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
        <link rel="stylesheet" href="${address("media/page.css")}">
      </head>
      <body>
        ${body}
        ${script && html`<script type="module" nonce="${nonce}" src="${address(script)}"></script>`}
      </body>
    </html>`.markup;
}
