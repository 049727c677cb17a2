"""How the user's machine keeps a project's notes and code in step."""

from typing import Literal, NotRequired

from pydantic import AwareDatetime, Field
from typing_extensions import TypedDict

from becki_core.model.times import timestamp
from becki_server.accounts.caller import Scope
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place
from becki_server.vault.idempotency import Outcome
from becki_server.vault.intake import files
from becki_server.vault.ledger import VaultWrite


class TreeArguments(Arguments):
    project: Name = Field(min_length=1)
    kind: Literal["note", "code"]
    vault: Name = ""


class TreeReply(TypedDict):
    # Each tracked file's digest, by its path.
    files: dict[str, str]
    # The notes folders that the project has notes from.
    folders: list[str]
    commit: NotRequired[str]
    committed_at: NotRequired[str]


def read_tree(call: Call, arguments: TreeArguments) -> TreeReply:
    with call.read() as transaction:
        project = call.get_project(transaction, arguments.project).id
        reply = TreeReply(
            files=files.tracked_files(transaction, project, arguments.kind),
            folders=files.folders_of(transaction, project),
        )
        if head := files.tree_head(transaction, project, arguments.kind):
            reply["commit"], reply["committed_at"] = head.commit, timestamp(head.committed_at)
    return reply


class HeadArguments(TreeArguments):
    commit: Name = Field(min_length=1)
    committed_at: AwareDatetime


class HeadReply(TypedDict):
    commit: str


def move_head(call: Call, arguments: HeadArguments) -> HeadReply:
    head = files.TreeHead(arguments.commit, arguments.committed_at)
    with call.write() as write:
        files.set_tree_head(
            write, call.get_project(write, arguments.project).id, arguments.kind, head
        )
    return HeadReply(commit=head.commit)


class RemoveArguments(TreeArguments):
    folder: Name = Field("", description="The notes folder; none for a repository's files.")
    files: dict[Name, Name] = Field(max_length=1_000, description="Each one's digest, by its path.")


class RemovedFiles(TypedDict):
    removed: int


def remove(call: Call, arguments: RemoveArguments) -> RemovedFiles:
    def act(write: VaultWrite) -> Outcome:
        project, folder = call.get_project(write, arguments.project).id, arguments.folder or None
        return {
            "removed": files.remove_files(write, project, arguments.kind, folder, arguments.files)
        }

    with call.write() as write:
        return RemovedFiles(removed=call.once(write, act)["removed"])


READ_TREE = Operation(
    name="files/list",
    title="List a repository's files",
    description="The tracked notes or code that a project holds, and the commit they are from.",
    arguments=TreeArguments,
    reply=TreeReply,
    scope=Scope.READ,
    perform=read_tree,
    place=Place.CAPTURE,
)

MOVE_HEAD = Operation(
    name="files/head",
    title="Say which commit is being read",
    description="A clone that is behind this commit leaves the project's files alone.",
    arguments=HeadArguments,
    reply=HeadReply,
    scope=Scope.WRITE,
    perform=move_head,
    place=Place.CAPTURE,
)

REMOVE_FILES = Operation(
    name="files/remove",
    title="Remove deleted files",
    description="Remove notes or code that were deleted, unless the vault has another version.",
    arguments=RemoveArguments,
    reply=RemovedFiles,
    scope=Scope.WRITE,
    perform=remove,
    place=Place.CAPTURE,
)
