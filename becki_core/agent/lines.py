"""Why a line of code is as it is."""

from pathlib import Path

from becki_core.agent.folders import all_folders
from becki_core.agent.sync import capture_commits
from becki_core.client.api import Api, Json
from becki_core.sources.git.blame import blame_line
from becki_core.sources.repositories import Workplace, git_folder_of, identify, routing_folder


def explain_line(api: Api, file: Path, line: int) -> Json:
    """As `becki_why` replies, for the commit that wrote it."""
    top, path, commits = blame_line(file, line)
    # It may have been committed a moment ago.
    for folder in all_folders(api.home):
        if folder.kind == "repository" and folder.path in (top, git_folder_of(top).parent):
            capture_commits(api, folder)
    api.connection.workplace = workplace = Workplace(top, identify(top))
    api.connection.folder = routing_folder(top, workplace)
    return {"line": {"path": path, "number": line, "commit": commits[0]}} | api.blame(commits, path)
