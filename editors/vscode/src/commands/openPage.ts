import * as vscode from "vscode";
import { tell } from "./reporting";

/** Opens a page of the server in the user's browser, or failing that hands them its address. */
export async function openPage(address: string): Promise<void> {
  const page = vscode.Uri.parse(address);
  const forwarded = await vscode.env.asExternalUri(page).then(undefined, () => page);
  // code-server turns any page on loopback into the front page behind its own proxy.
  if (forwarded.path === page.path) {
    await vscode.env.openExternal(page);
    return;
  }
  const advice = `This editor cannot open ${page.authority}. Use a browser that reaches it.`;
  void tell(advice, "Copy the link").then(
    async (choice) => choice && vscode.env.clipboard.writeText(address),
  );
}
