/** Rows and groups as a tree shows them. */

import * as vscode from "vscode";
import type { Row } from "../api/shapes";
import { oneLine } from "../text/inert";
import { describeOrigin, factsOf, isLive, kindOf, wordsOf } from "../text/phrases";
import type { Group } from "./groups";

const HOVER_CHARACTERS = 600;
const ICONS = new Map<string, [string, string]>([
  ["decision", ["milestone", "charts.green"]],
  ["dead_end", ["circle-slash", "charts.red"]],
  ["commitment", ["calendar", "charts.yellow"]],
  ["open_loop", ["question", "charts.yellow"]],
  ["preference", ["heart", "charts.purple"]],
  ["message", ["mail", "charts.purple"]],
  ["insight", ["lightbulb", "charts.blue"]],
  ["passage", ["quote", "charts.blue"]],
]);

export class Item extends vscode.TreeItem {
  children: Item[] = [];
  row?: Row;
}

export function groupItem(group: Group, view: string, hasCheckboxes: boolean): Item {
  const item = new Item(oneLine(group.title), vscode.TreeItemCollapsibleState.Expanded);
  item.id = group.title;
  item.children = group.rows.map((row) => rowItem(row, group.title, hasCheckboxes));
  if (group.hasMore) {
    const more = new Item("Show more");
    more.iconPath = new vscode.ThemeIcon("ellipsis");
    more.command = { title: "Show more", command: `${view}.more` };
    item.children.push(more);
  }
  return item;
}

function rowItem(row: Row, group: string, hasCheckbox: boolean): Item {
  const item = new Item(oneLine(row.title ?? wordsOf(row)));
  const facts = factsOf(row);
  item.row = row;
  item.id = `${group} ${row.row_id}`;
  item.description = oneLine(facts.join(" · "));
  // A string, as Markdown would give the row's author links and pictures.
  item.tooltip = [wordsOf(row), row.why && `Why: ${row.why}`, [kindOf(row), ...facts].join(" · ")]
    .concat(describeOrigin(row))
    .flatMap((part) => (part ? [oneLine(part, HOVER_CHARACTERS)] : []))
    .join("\n\n");
  item.command = { title: "Open", command: "becki.open", arguments: [row.row_id] };
  if (hasCheckbox) {
    const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
    item.checkboxState = isLive(row)
      ? { state: Unchecked, tooltip: "Resolve" }
      : { state: Checked, tooltip: "Undo" };
  } else {
    const [icon, colour] = ICONS.get(row.kind) ?? ["note", "charts.blue"];
    item.iconPath = new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour));
  }
  return item;
}
