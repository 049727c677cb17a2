// Numbers, kinds and days in words.

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export const number = (count) => count.toLocaleString();
export const named = (kind) => kind.replaceAll("_", " ");
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export function plural(noun) {
  if (noun === "scratch") return noun;
  return noun.endsWith("y") ? `${noun.slice(0, -1)}ies` : `${noun}s`;
}

export const counted = (count, noun) => `${number(count)} ${count === 1 ? noun : plural(noun)}`;

export const day = (time) => DAY.format(new Date(time));

/** A due date has no zone, and alone it would be read as midnight in Greenwich. */
export const dueDay = (date) => day(`${date}T00:00`);
