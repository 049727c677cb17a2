/** Keeps users' text as text in the editor's own labels, hovers and notifications. */

// Controls, and marks that would reorder the text around them.
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
// The editor reads `$(name)` as an icon, and `[words](command:name)` as a link that runs it.
const MARKUP = /(?<=[$\]])(?=\()/g;
const WORD_JOINER = "\u2060";

export function harmless(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, "\ufffd");
}

/** Reads the same, and means nothing to the editor. */
export function inert(text: string): string {
  return harmless(text).replace(MARKUP, WORD_JOINER);
}

export function oneLine(text: string, most = 200): string {
  const characters = [...text.trim().replace(/\s+/g, " ")];
  return inert(characters.slice(0, most).join("") + (characters.length > most ? "…" : ""));
}
