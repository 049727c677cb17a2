/** Which project a folder belongs to. It must agree with `becki_core.sources.repositories`. */

import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, resolve, sep } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import type { ProjectIdentity } from "../api/shapes";
import { git } from "./git";

const FIRST_COMMIT = ["rev-list", "--max-parents=0", "--first-parent", "--ignore-missing"];
// HEAD comes last: it may be on a branch with no past, such as a website's.
const MAIN_LINES = ["refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master", "HEAD"];
const WITH_SCHEME = /^[a-z][a-z0-9+.-]*:\/\/(?:[^/]*@)?([^/:@]+)(?::\d*)?\/+([^/?#][^?#]*)/i;
const LIKE_SCP = /^(?:[^/]*@)?([^/:@]{2,}):\/*([^/?#][^?#]*)/;

export async function topOf(folder: string): Promise<string | undefined> {
  const top = await git(folder, "rev-parse", "--show-toplevel");
  // A home folder under version control holds dotfiles, and is no project.
  return top && resolve(top) !== (await realpath(homedir())) ? resolve(top) : undefined;
}

/** What routing rules are held against: for a worktree, the top of its main checkout. */
export async function checkoutOf(top: string): Promise<string> {
  const common = await gitFolderOf(top);
  return routingFolder(common && basename(common).startsWith(".") ? dirname(common) : top);
}

export async function routingFolder(folder: string): Promise<string> {
  return (await realpath(folder).catch(() => resolve(folder))).replaceAll(sep, "/");
}

function gitFolderOf(top: string) {
  return git(top, "rev-parse", "--path-format=absolute", "--git-common-dir");
}

/** The same for a worktree, a subfolder and a second clone. */
export async function identify(top: string): Promise<ProjectIdentity> {
  const common = (await gitFolderOf(top)) ?? top;
  const named = basename(common).startsWith(".") ? dirname(common) : common;
  const name = basename(named, ".git").trim() || "repository";
  // Only one: the other remotes may be other projects, merged in as subtrees.
  const remotes = (await git(top, "remote"))?.split("\n") ?? [];
  const main = remotes.includes("origin") ? "origin" : remotes[0];
  const url = main && (await git(top, "config", "--get", `remote.${main}.url`));
  const remote = url ? normaliseRemote(url) : undefined;
  // A shallow clone's oldest commit is not the project's first.
  const isShallow = (await git(top, "rev-parse", "--is-shallow-repository")) === "true";
  if (remote && isShallow) return { name, remote };
  // With no remote to go by, that is looked for where it was cloned from.
  const origin = isShallow && url ? [resolve(top, unescapeUrl(url.replace(/^file:\/\//, "")))] : [];
  for (const place of [...origin, top]) {
    for (const line of MAIN_LINES) {
      const root = await git(place, ...FIRST_COMMIT, line, "--");
      if (root) return { name, remote, root };
    }
  }
  return { name, remote };
}

/** `host/owner/name`, the same over SSH and HTTPS, and with no credentials. None for a path. */
export function normaliseRemote(url: string): string | undefined {
  const [, host, path] = (url.includes("://") ? WITH_SCHEME : LIKE_SCP).exec(url) ?? [];
  if (!host || !path || url.startsWith("file:")) return undefined;
  const parts = [host, ...path.split("/").filter(Boolean)];
  return parts
    .join("/")
    .replace(/\.git$/, "")
    .toLowerCase();
}
