// The page shows one vault at a time. Another is shown by loading it again, so nothing is left over.

import { post, request } from "./api.js";
import { byId, offer } from "./dom.js";
import { holdsNothing } from "./messages.js";

const KEY = "becki.vault";

let shown;

export const postInVault = (route, body) => post(route, { ...body, vault: shown.name });

const statusOf = ({ name }) => request("GET", `status?${new URLSearchParams({ vault: name })}`);

/** It is not found once it is renamed or deleted, or the user is no longer a member. */
export const vaultStatus = () =>
  statusOf(shown).catch((error) => {
    if (error.code === "NOT_FOUND") location.reload();
    throw error;
  });

/** Gives the vault that the page is about, and offers the others. */
export async function enterVault() {
  const { vaults } = await request("GET", "vaults");
  shown = vaults.find(({ name }) => name === sessionStorage.getItem(KEY)) ?? (await first(vaults));
  const picker = byId("vault");
  offer(
    picker,
    vaults.map(({ name, sealed }) => [name, sealed ? `${name} (sealed)` : name]),
  );
  picker.value = shown.name;
  picker.hidden = vaults.length === 1 && Boolean(shown.personal);
  picker.onchange = () => {
    sessionStorage.setItem(KEY, picker.value);
    location.reload();
  };
  return shown;
}

/** Someone who has just joined a team has nothing of their own to see. */
async function first([own, ...others]) {
  const teams = others.find(({ sealed }) => !sealed);
  return teams && holdsNothing((await statusOf(own)).memory) ? teams : own;
}
