import { harmless } from "./inert";

type Part = Html | string | number | false | undefined | Part[];

/** Markup that was written here. A string, whatever it holds, is text. */
class Html {
  constructor(readonly markup: string) {}
}

export type { Html };

export function html(literals: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(literals.map((literal, index) => literal + render(parts[index])).join(""));
}

function render(part: Part): string {
  if (part instanceof Html) return part.markup;
  if (Array.isArray(part)) return part.map(render).join("");
  if (part === false || part === undefined) return "";
  return harmless(String(part)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
