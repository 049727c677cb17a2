// Asks how the vault is doing, for as long as the page is looked at.

import { attempt } from "./messages.js";
import { postInVault, vaultStatus } from "./vault.js";

const EVERY_MS = 5_000;

const listeners = [];
let latest;
let timer;

/** `listener` gets `{status, projects}` now if it is known, and then at each beat. */
export function onPulse(listener) {
  listeners.push(listener);
  if (latest) listener(latest);
}

/** Calls `reread` when the vault has changed, once `holder` is in sight. */
export function follow(holder, reread) {
  let seen;
  onPulse(({ status: { cursor } }) => {
    seen ??= cursor;
    if (cursor === seen || !holder.getClientRects().length) return;
    seen = cursor;
    reread();
  });
}

async function ask() {
  const status = await vaultStatus();
  const isSame = latest?.status.memory.project_count === status.memory.project_count;
  const { projects } = isSame ? latest : await postInVault("projects/list");
  latest = { status, projects };
  for (const listener of listeners) listener(latest);
}

export async function beat() {
  if (!document.hidden) await attempt(ask);
  clearTimeout(timer);
  timer = setTimeout(beat, EVERY_MS);
}

document.addEventListener("visibilitychange", () => timer && beat());
