"""Reads the commits that commit_labels/ speaks of from clones, since their text is not ours.

A file there is named `OWNER+REPOSITORY.txt`, for a repository on github.com. A line holds a commit,
the digest of one of its sentences, and that sentence's kind or `none`, with `?` where a careful
reader could go either way. The labels are a model's. A decision is a choice of tool, approach,
policy or scope that bears on future work; a choice within one function is `none`.
"""

import hashlib
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

LABELS_FOLDER = Path(__file__).with_name("commit_labels")


class LabelledCommit(NamedTuple):
    repository: str
    message: str
    # By `sentence_digest`. Not every sentence has one.
    labels: dict[str, str]


def sentence_digest(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:6]


def read_labelled_commits(clones: Path) -> Iterator[LabelledCommit]:
    for path in sorted(LABELS_FOLDER.glob("*.txt")):
        labels: dict[str, dict[str, str]] = defaultdict(dict)
        for line in path.read_text(encoding="utf-8").splitlines():
            commit, digest, label = line.split()
            labels[commit][digest] = label
        messages = _messages(clones / path.stem, list(labels))
        for message, own in zip(messages, labels.values(), strict=True):
            yield LabelledCommit(path.stem, message, own)


def _messages(clone: Path, commits: list[str]) -> list[str]:
    if not clone.is_dir():
        address = f"https://github.com/{clone.name.replace('+', '/')}"
        sys.exit(f"{clone} is missing. Run: git clone --bare --filter=tree:0 {address} {clone}")
    log = subprocess.run(
        ["git", "-C", str(clone), "log", "--no-walk=unsorted", "--stdin", "-z", "--format=%B"],
        input="\n".join(commits).encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    return [message.strip() for message in log.stdout.decode(errors="replace").split("\0")[:-1]]
