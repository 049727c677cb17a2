import assert from "node:assert/strict";
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { commitsBehind } from "../src/git/blame";
import { Places } from "../src/git/places";
import { normaliseRemote } from "../src/git/repository";
import { repository } from "./rig";

test("a remote is the same over SSH and HTTPS, and has no credentials", () => {
  for (const url of [
    "git@Example.com:acme/Shop.git",
    "https://dev:p@ss@example.com:8443/acme/shop/",
    "ssh://git@example.com/acme/shop.git?key=1",
  ]) {
    assert.equal(normaliseRemote(url), "example.com/acme/shop");
  }
  for (const path of ["/srv/shop", "../shop", "file:///srv/shop", "C:\\shop"]) {
    assert.equal(normaliseRemote(path), undefined);
  }
});

test("a worktree and a link lead to the same project and path", async (t) => {
  const { top, git, commit } = repository(t);
  const root = commit("src/dé b.py", "a\n");
  git("remote", "add", "origin", "git@example.com:acme/shop.git");
  git("worktree", "add", "-q", "../other");
  symlinkSync(top, join(top, "../link"));
  for (const name of ["shop", "other", "link"]) {
    const place = await new Places().ofFile(join(top, "..", name, "src/dé b.py"));
    assert.deepEqual(place?.project, { name: "shop", remote: "example.com/acme/shop", root });
    assert.deepEqual([place.path, place.folder], ["src/dé b.py", top]);
  }
  assert.equal(await new Places().ofFolder(join(top, "..")), undefined);
  assert.equal(await new Places().ofFile(join(top, "gone.py")), undefined);
});

test("a shallow clone of a folder is known by that folder's first commit", async (t) => {
  const { top, git, commit } = repository(t);
  const [first, last] = [commit("a.py", "one\n"), commit("a.py", "two\n")];
  git("clone", "-q", "--depth=1", pathToFileURL(top).href, "../cut");
  const root = async () => (await new Places().ofFolder(join(top, "../cut")))?.project.root;
  assert.equal(await root(), first);
  git("-C", "../cut", "remote", "set-url", "origin", "../gone");
  assert.equal(await root(), last);
});

test("a line is traced through edits that are not saved", async (t) => {
  const { top, commit } = repository(t);
  const first = commit("-d b.py", "\ufeffone\r\ntwo\r\nthree\r\n");
  const second = commit("-d b.py", "\ufeffone\r\ntwo\r\nthree = 3\r\n");
  const behind = (line: number) => commitsBehind(top, "-d b.py", "new\none\nthree = 3\n", line);
  assert.deepEqual(await behind(2), [first]);
  assert.deepEqual(await behind(3), [second, first]);
  await assert.rejects(behind(1), /Line 1 of -d b.py has not been committed/);
  await assert.rejects(behind(4), /Line 4 of -d b.py has not been committed/);
  await assert.rejects(commitsBehind(top, "new.py", "a", 1), /new.py has not been committed/);
});

test("a shallow clone's oldest commit is not said to have written a line", async (t) => {
  const { top, git, commit } = repository(t);
  commit("a.py", "one\ntwo\n");
  commit("other.py", "unrelated\n");
  const last = commit("a.py", "one\ntwo = 2\n");
  git("clone", "-q", "--depth=2", pathToFileURL(top).href, "../cut");
  const behind = (line: number) => commitsBehind(join(top, "../cut"), "a.py", "one\ntwo = 2", line);
  await assert.rejects(behind(1), /git fetch --unshallow/);
  assert.deepEqual(await behind(2), [last]);
});

test("git starts no program that the repository names", async (t) => {
  const { top, git, commit } = repository(t);
  const only = commit("a.py", "one\n");
  writeFileSync(join(top, ".gitattributes"), "* filter=own diff=own\n");
  for (const key of ["filter.own.clean", "diff.own.textconv", "diff.external", "core.fsmonitor"]) {
    git("config", key, "touch ran; cat");
  }
  await new Places().ofFile(join(top, "a.py"));
  assert.deepEqual(await commitsBehind(top, "a.py", "zero\none\n", 2), [only]);
  assert.equal(existsSync(join(top, "ran")), false);
});
