"""What the user keeps out of the vault. Their machine applies it first, and the server again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any

from becki_core.model.errors import InvalidInputError
from becki_core.model.kinds import SourceKind
from becki_core.model.projects import ProjectIdentity
from becki_core.model.routes import Route, RoutedProject
from becki_core.model.sources import Passage, Source
from becki_core.model.text import normalise

PAUSED = "Becki is paused; `becki resume` ends that."


@dataclass(frozen=True)
class Rules:
    # Changes with every rule, and with the vault. What was read under another is looked at again.
    stamp: str = ""
    paused: bool = False
    # As lines of a `.gitignore`.
    paths: list[str] = field(default_factory=list)
    # Regular expressions, matched without regard to case.
    patterns: list[str] = field(default_factory=list)
    # The projects that are switched off, and the remotes and first commits that they are known by.
    projects: list[str] = field(default_factory=list)
    project_keys: list[str] = field(default_factory=list)
    # The projects whose code may go to a hosted server.
    code: list[str] = field(default_factory=list)
    # The project of the notes under `folder/subfolder`, where that is not the folder's own.
    mappings: dict[str, str] = field(default_factory=dict)
    # How long the turns of followed conversations are kept. 0 is for good.
    keep_days: int = 90
    # The user's, and so only with the personal vault's rules.
    routes: list[Route] = field(default_factory=list)
    # The projects that they take, to tell a seal without the server. A new one is no new rule.
    routed: list[RoutedProject] = field(default_factory=list, compare=False)

    def stops(self, project: ProjectIdentity | None) -> str | None:
        """Why nothing is stored in this project now, if so."""
        if self.paused:
            return PAUSED
        if project is None:
            return None
        key = project.remote or project.root
        names = map(normalise, self.projects)
        if key in self.project_keys if key else normalise(project.name) in names:
            return "This project is switched off; `becki projects on` ends that."
        return None

    def refuses(
        self, texts: Iterable[str | None], paths: Iterable[str], top: PurePath | None = None
    ) -> str | None:
        """Why an entry is not stored, if so. It does not repeat the rule, which may be private."""
        if self.ignores_text(*texts) or any(self.ignores_path(path, top) for path in paths):
            return "It matches an ignore rule; `becki ignore` lists them."
        return None

    def ignores_text(self, *texts: str | None) -> bool:
        return any(own.search(text) for own in self._patterns for text in texts if text)

    def ignores_path(self, path: str, top: PurePath | None = None) -> bool:
        """`top` is the folder that it lies in, where the user's machine knows that."""
        if not self.paths:
            return False
        places = [path, (top / path).as_posix()] if top else [path]
        # With a slash too, as the path may be a folder's.
        return any(self._paths.match_file(place + end) for place in places for end in ("", "/"))

    def admit(self, source: Source, top: PurePath | None = None) -> Source | None:
        """What may be stored of a source. A commit is one thing; others lose only what matches."""
        if not (self.paths or self.patterns):
            return source
        paths = [path for path in source.paths if not self._hides(path, top)]
        passages = [self._left_of(own, source.kind) for own in source.passages]
        is_cut_commit = source.kind == SourceKind.COMMIT and passages != source.passages
        is_named = self.ignores_text(source.title, source.branch, source.author, *source.names)
        if (source.paths and not paths) or is_cut_commit or is_named:
            return None
        return replace(source, paths=paths, passages=passages)

    def _left_of(self, passage: Passage, kind: SourceKind) -> Passage:
        """It may be left empty, and still holds its position."""
        if self.ignores_text(passage.title, passage.ref):
            return Passage("")
        if not self.ignores_text(passage.text, *passage.tags, *passage.links):
            return passage
        # One task must not take its whole list with it.
        lines = passage.text.split("\n") if kind == SourceKind.NOTE else []
        text = "\n".join(line for line in lines if not self.ignores_text(line))
        if not text or self.ignores_text(text, *passage.tags):
            return Passage("")
        links = [link for link in passage.links if not self.ignores_text(link)]
        return replace(passage, text=text, links=links)

    def _hides(self, path: str, top: PurePath | None) -> bool:
        return self.ignores_path(path, top) or self.ignores_text(path)

    @cached_property
    def _paths(self) -> Any:
        return compile_paths(self.paths)

    @cached_property
    def _patterns(self) -> list[Any]:
        return [compile_pattern(pattern) for pattern in self.patterns]


def compile_paths(lines: Sequence[str]) -> Any:
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(lines)
    except ValueError:
        raise InvalidInputError(
            "That is not a path rule.", "Write it as in .gitignore: private/ or *.env."
        ) from None


def compile_pattern(pattern: str) -> Any:
    """With RE2, whose time is linear in the text whatever the pattern."""
    import re2

    options = re2.Options()
    options.case_sensitive = False
    options.log_errors = False
    try:
        return re2.compile(pattern, options)
    except re2.error:
        raise InvalidInputError(
            "That is not a regular expression that Becki can use.",
            "Put a backslash before any of ()[]*+?, and use no lookaround or back-reference.",
        ) from None
