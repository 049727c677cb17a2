import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { Problem } from "../api/problem";
import type { Entry } from "../api/shapes";
import type { Session } from "../connection/session";
import type { Workplace } from "../workplace";
import { tell, working } from "./reporting";

const TITLE = "Remember this";
const KINDS = [
  { name: "decision", label: "Decision", description: "What was chosen" },
  { name: "dead_end", label: "Dead end", description: "What was tried, and failed" },
  { name: "commitment", label: "Commitment", description: "What somebody will do" },
  { name: "open_loop", label: "Open loop", description: "What is still unsettled" },
  { name: "fact", label: "Fact", description: "What is so" },
  { name: "insight", label: "Insight", description: "What was learnt" },
  { name: "preference", label: "Preference", description: "How you like to work, everywhere" },
];

/** Stores what the user selects or types, with the project and file that they are in. */
export class Remember {
  /** What was written and not stored. The command offers it again, unless other text is selected. */
  private unsent: { entry: Entry; selected: string } | undefined;

  constructor(
    private readonly session: Session,
    private readonly workplace: Workplace,
  ) {}

  async run(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const selected = editor?.document.getText(editor.selection).trim() ?? "";
    const place = await this.workplace.place().catch(() => undefined);
    const { project, folder } = place ?? (await this.workplace.here());
    await working("Connecting to Becki", () => this.session.ready());
    const draft = !selected || selected === this.unsent?.selected ? this.unsent?.entry : undefined;
    const entry = await compose(draft?.content ?? selected, draft?.why ?? "");
    this.unsent = entry && { entry, selected };
    if (!entry) return;
    if (place?.path && entry.kind !== "preference") entry.paths = [place.path];
    const labels = { project, folder, key: randomUUID() };
    const stored = await working("Remembering", async () =>
      (await this.session.ready()).remember(entry, labels),
    );
    if (stored.status === "ignored") {
      throw new Problem("IGNORED", "It was not stored.", stored.note ?? "");
    }
    this.unsent = undefined;
    void this.session.check();
    const places = [stored.project, stored.vault && `the vault ${stored.vault}`];
    const where = places.flatMap((own) => (own ? [` in ${own}`] : [])).join(",");
    const said = stored.status === "duplicate" ? "Becki knew that already" : "Remembered";
    void tell(`${said}${where}. ${stored.note ?? ""}`.trim(), "Show").then(
      (choice) => choice && vscode.commands.executeCommand("becki.open", stored.row_id),
    );
  }
}

async function compose(given: string, givenWhy: string): Promise<Entry | undefined> {
  const box = { title: TITLE, ignoreFocusOut: true };
  const flat = given.replace(/\s+/g, " ");
  const typed = await vscode.window.showInputBox({
    ...box,
    value: flat,
    prompt: "One thing, written to make sense alone.",
    validateInput: (text) => (text.trim() ? undefined : "Write what to remember."),
  });
  const kind = typed && (await vscode.window.showQuickPick(KINDS, { ...box, placeHolder: "As" }));
  if (!typed || !kind) return undefined;
  const prompt = kind.name === "dead_end" ? "How did it fail?" : "Why?";
  const why = await vscode.window.showInputBox({
    ...box,
    value: givenWhy,
    prompt: `${prompt} You may leave this empty.`,
  });
  // The box has one line, so a selection that was left as it is gets its own back.
  const content = typed === flat ? given : typed;
  return why === undefined ? undefined : { content, kind: kind.name, why, paths: [] };
}
