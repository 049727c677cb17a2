"""Every operation. The faces, the proxy's tool list and the tenancy tests all follow from here."""

from typing import Any

from becki_server.operations.activity import ACTIVITY
from becki_server.operations.capturing.files import MOVE_HEAD, READ_TREE, REMOVE_FILES
from becki_server.operations.capturing.meetings import HINTS, LIST_MEETINGS, READ_MEETING
from becki_server.operations.capturing.meetings_editing import DROP_ITEMS, LABEL, MOVE, RENAME
from becki_server.operations.capturing.mirror import ROWS
from becki_server.operations.capturing.sources import FIND_UNKNOWN, REGISTER_PROJECT, STORE_SOURCES
from becki_server.operations.capturing.switches import LIST_RULES, PURGE, SET_RULE
from becki_server.operations.keeping.members import (
    INVITE,
    JOIN,
    LIST_MEMBERS,
    REMOVE_MEMBER,
    SET_ROLE,
    UNINVITE,
)
from becki_server.operations.keeping.moving import MOVE_BY_HAND
from becki_server.operations.keeping.repair import REPAIR
from becki_server.operations.keeping.restore import BEGIN_RESTORE, END_RESTORE
from becki_server.operations.keeping.routing import ADD_ROUTE, REMOVE_ROUTE
from becki_server.operations.keeping.skills import ADD_SKILL, LIST_SKILLS, READ_SKILL, REMOVE_SKILL
from becki_server.operations.keeping.transfer import IMPORT
from becki_server.operations.keeping.vaults import (
    CREATE_VAULT,
    DELETE_VAULT,
    LIST_VAULTS,
    UPDATE_VAULT,
)
from becki_server.operations.operation import Operation
from becki_server.operations.profile import PROFILE
from becki_server.operations.recalling.answer import ANSWER
from becki_server.operations.recalling.blame import BLAME
from becki_server.operations.recalling.briefing import BRIEFING
from becki_server.operations.recalling.browse import BROWSE, COUNT, LIST_PROJECTS
from becki_server.operations.recalling.chatgpt import FETCH, SEARCH
from becki_server.operations.recalling.code import CODE
from becki_server.operations.recalling.context import CONTEXT
from becki_server.operations.recalling.graph import GRAPH, GRAPH_LINK
from becki_server.operations.recalling.guard import GUARD, REMINDERS
from becki_server.operations.recalling.list_entries import LIST
from becki_server.operations.recalling.peek import PEEK
from becki_server.operations.recalling.read import READ
from becki_server.operations.recalling.why import WHY
from becki_server.operations.remembering.forget import FORGET
from becki_server.operations.remembering.ingest import INGEST
from becki_server.operations.remembering.pages import WRITE_PAGE
from becki_server.operations.remembering.resolve import RESOLVE
from becki_server.operations.remembering.review import REVIEW, SCAN
from becki_server.operations.remembering.update import UPDATE
from becki_server.operations.status import CHANGES, STATUS
from becki_server.operations.tokens import CREATE_TOKEN, LIST_TOKENS, REVOKE_TOKEN

TOOLS: list[Operation[Any]] = [
    CONTEXT,
    INGEST,
    RESOLVE,
    UPDATE,
    FORGET,
    REVIEW,
    WHY,
    READ,
    LIST,
    BRIEFING,
    CODE,
    WRITE_PAGE,
    GUARD,
]

# The two that ChatGPT's research mode insists on. Desktop agents are spared their tokens.
CONNECTOR_TOOLS: list[Operation[Any]] = [SEARCH, FETCH]

# Routes for Becki's own programs, which agents have no use for.
GET_ROUTES: list[Operation[Any]] = [STATUS, ACTIVITY, CHANGES, LIST_RULES, LIST_TOKENS, LIST_VAULTS]
POST_ROUTES: list[Operation[Any]] = [
    PROFILE,
    REGISTER_PROJECT,
    FIND_UNKNOWN,
    STORE_SOURCES,
    READ_TREE,
    MOVE_HEAD,
    REMOVE_FILES,
    BROWSE,
    COUNT,
    LIST_PROJECTS,
    PEEK,
    GRAPH,
    GRAPH_LINK,
    ANSWER,
    BLAME,
    REMINDERS,
    ROWS,
    LIST_MEETINGS,
    READ_MEETING,
    HINTS,
    LABEL,
    MOVE,
    RENAME,
    DROP_ITEMS,
    SET_RULE,
    PURGE,
    SCAN,
    REPAIR,
    IMPORT,
    BEGIN_RESTORE,
    END_RESTORE,
    LIST_SKILLS,
    READ_SKILL,
    ADD_SKILL,
    REMOVE_SKILL,
    CREATE_TOKEN,
    REVOKE_TOKEN,
    ADD_ROUTE,
    REMOVE_ROUTE,
    MOVE_BY_HAND,
    CREATE_VAULT,
    UPDATE_VAULT,
    DELETE_VAULT,
    LIST_MEMBERS,
    INVITE,
    UNINVITE,
    JOIN,
    SET_ROLE,
    REMOVE_MEMBER,
]
