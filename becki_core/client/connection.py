"""HTTP to the server, on the standard library alone, for the proxy and the commands alike."""

import hashlib
import http.client
import json
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from becki_core.client.credentials import Login, current_login, token_of
from becki_core.client.local_server import ensure_running, local_token
from becki_core.client.outage import Outage
from becki_core.client.sockets import open_connection
from becki_core.client.versions import explain_lack, outdated_note
from becki_core.model import headers, limits
from becki_core.model.arguments import screen_arguments
from becki_core.model.disk import blame_a_full_disk
from becki_core.model.errors import BeckiError, TooLargeError, UnavailableError
from becki_core.model.settings import Settings
from becki_core.model.version import VERSION
from becki_core.sources.repositories import Workplace, routing_folder, workplace_at

# Where a call goes with no login. The local server's port differs at each start.
LOCAL = "local"

# Headers for what Becki does by herself, whoever set it going and wherever they work.
OUTSIDE_SEALS = {headers.PROJECT: "", headers.FOLDER: "", headers.SEALS: ""}
PAST_SEALS = OUTSIDE_SEALS | {headers.SEALS: "open"}

# Long enough for a killed server or Postgres to come back.
_LOCAL_RETRY_SECONDS = 30
_HOSTED_RETRY_SECONDS = 5
_CONNECT_SECONDS = 10
_REPLY_SECONDS = 120
# Agents give up on a tool after a minute.
_FALLBACK_SECONDS = 25
_PROBE_SECONDS = 3
_FAILURES = (OSError, http.client.HTTPException)


class Reply(NamedTuple):
    status: int
    body: Any


class _Request(NamedTuple):
    method: str
    path: str
    payload: bytes | None
    headers: dict[str, str]
    is_streamed: bool = False
    has_fallback: bool = False
    only_to: str | None = None
    queued_at: float | None = None


class _Link(NamedTuple):
    connection: http.client.HTTPConnection
    login: Login | None
    token: str


class Connection:
    """To wherever this home's memory is at each moment. Safe to share between threads."""

    def __init__(
        self,
        settings: Settings,
        report: Callable[[str], None] = lambda _: None,
        where: Callable[[Settings], Login | None] = current_login,
    ) -> None:
        self.agent: str | None = None
        self.workplace: Workplace | None = None
        self.folder: str | None = None
        # For the user in person and for Becki's own machinery. Never for an agent's call.
        self.opens_seals = False
        # Bulk work waits out a rate limit. An agent's call is better refused.
        self.waits_its_turn = False
        # Hears, once, that the server is of a later release.
        self.on_outdated: Callable[[str], None] = lambda _: None
        self._server_version: str | None = None
        self._report = report
        self.settings = settings
        self._where = where
        self._idle: list[_Link] = []

    @property
    def login(self) -> Login | None:
        """Read afresh, so that a running proxy follows `becki login` and `becki logout`."""
        return self._where(self.settings)

    @property
    def destination(self) -> str:
        return destination_of(self.login)

    def work_in(self, folder: Path) -> None:
        """From now on, calls are made for this folder and its project."""
        self.workplace = workplace_at(folder)
        self.folder = routing_folder(folder, self.workplace)

    def prepare(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """A call's arguments as they may leave this machine."""
        return screen_arguments(self.workplace.localise(arguments) if self.workplace else arguments)

    def send(
        self,
        method: str,
        path: str,
        body: object = None,
        extra: Mapping[str, str] | None = None,
        *,
        has_fallback: bool = False,
        only_to: str | None = None,
        queued_at: float | None = None,
    ) -> Reply:
        """Retries while the server restarts. Its idempotency key makes that safe for a write.

        A caller with a fallback waits neither for its turn nor long for a server that hangs.
        """
        given = self.labels() | dict(extra or {})
        link, response = self._open(
            _Request(method, path, encode(body), given, False, has_fallback, only_to, queued_at)
        )
        self._release(link)
        assert isinstance(response, Reply)
        return response

    def download(self, path: str) -> Iterator[bytes]:
        link, response = self._open(_Request("GET", path, None, self.labels(), is_streamed=True))
        assert isinstance(response, http.client.HTTPResponse)
        with closing(link.connection), response:
            try:
                yield from iter(lambda: response.read(65_536), b"")
            except _FAILURES as error:
                raise UnavailableError("The download broke off.", "Try again.") from error

    def await_local_server(self) -> None:
        if self.login is None:
            ensure_running(self.settings, self._report)

    def labels(self) -> dict[str, str]:
        """The headers that say who writes where, with a new idempotency key."""
        return {
            headers.IDEMPOTENCY_KEY: str(uuid.uuid4()),
            headers.AGENT: quote(self.agent or ""),
            headers.PROJECT: self.workplace.project.to_header() if self.workplace else "",
            headers.FOLDER: quote(self.folder or ""),
            headers.SEALS: "open" if self.opens_seals else "",
        }

    def close(self) -> None:
        while link := self._take_idle():
            link.connection.close()

    def _open(self, request: _Request) -> tuple[_Link, Reply | http.client.HTTPResponse]:
        deadline = None
        while True:
            link, pause = self._take_link(request.only_to), 0.25
            outage = Outage(self.settings.home, destination_of(link.login))
            # A link that lay idle may fail for its age alone.
            is_last_try = outage.is_known and link.connection.sock is None
            try:
                response = _exchange(link, request, outage.is_known)
                self._note_version(response)
                if request.is_streamed and response.status == 200:
                    return link, response
                outcome = read_reply(response.status, response.read())
            except _FAILURES as error:
                link.connection.close()
                # The others are as old as this one was.
                self.close()
                failure: BeckiError = unreachable(link.login and link.login.url, error)
                is_last_try |= request.has_fallback and isinstance(error, TimeoutError)
            else:
                if not isinstance(outcome, UnavailableError):
                    outage.end()
                    is_last_try = False
                if isinstance(outcome, Reply):
                    return link, outcome
                # Not kept: its token may be what was wrong, and the next link reads that afresh.
                link.connection.close()
                failure, asked = outcome, response.getheader("Retry-After", "")
                explain_lack(failure, response.getheader(headers.VERSION))
                pause = min(int(asked), 60) if asked.isdecimal() else pause
                if response.status == 429 and request.has_fallback:
                    raise failure
                if response.status == 429 and self.waits_its_turn:
                    time.sleep(pause)
                    continue
                if response.status not in (429, 502, 503, 504):
                    raise failure
            if deadline is None:
                deadline = time.monotonic() + (
                    _HOSTED_RETRY_SECONDS if link.login else _LOCAL_RETRY_SECONDS
                )
            if is_last_try or time.monotonic() + pause > deadline:
                if isinstance(failure, UnavailableError):
                    outage.note()
                    if not link.login:
                        blame_a_full_disk(self.settings.home.folder)
                raise failure
            time.sleep(pause)

    def _note_version(self, response: http.client.HTTPResponse) -> None:
        version = response.getheader(headers.VERSION)
        if version != self._server_version and (note := outdated_note(version)):
            self._server_version = version
            self.on_outdated(note)

    def _take_idle(self) -> _Link | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _release(self, link: _Link) -> None:
        if link.connection.sock:
            self._idle.append(link)

    def _take_link(self, only_to: str | None) -> _Link:
        login, home = self.login, self.settings.home
        if only_to not in (None, destination_of(login)):
            raise UnavailableError("Becki was switched to another server meanwhile.", "Try again.")
        while link := self._take_idle():
            if link.login == login:
                return link
            link.connection.close()
        if login:
            return _Link(open_connection(login.url), login, token_of(home, login))
        url = ensure_running(self.settings, self._report)
        return _Link(open_connection(url), None, local_token(home))


def _exchange(link: _Link, request: _Request, was_down: bool) -> http.client.HTTPResponse:
    connection = link.connection
    if connection.sock is None:
        connection.timeout = _PROBE_SECONDS if was_down else _CONNECT_SECONDS
        connection.connect()
    hurried = _PROBE_SECONDS if was_down else _FALLBACK_SECONDS
    # A local server that is slow is busy, and no network stands between: it is waited for.
    is_hurried = request.has_fallback and link.login is not None
    connection.sock.settimeout(hurried if is_hurried else _REPLY_SECONDS)
    common = {
        "Content-Type": "application/json",
        "Accept": "application/json",
        "Authorization": f"Bearer {link.token}",
        headers.VERSION: VERSION,
    }
    if request.queued_at:
        common[headers.QUEUED_FOR] = f"{max(time.time() - request.queued_at, 0):.3f}"
    given = {name: value for name, value in request.headers.items() if value}
    connection.request(request.method, request.path, request.payload, common | given)
    return connection.getresponse()


def destination_of(login: Login | None) -> str:
    """A guest's is its own: what its token sends may land in another vault than the home's."""
    if login and login.is_guest:
        return f"{login.url} (token {hashlib.sha256(str(login.token).encode()).hexdigest()[:8]})"
    return login.url if login else LOCAL


def encode(body: object) -> bytes | None:
    payload = None if body is None else json.dumps(body, ensure_ascii=False).encode()
    if payload and len(payload) > limits.REQUEST_BYTES:
        raise limits.request_too_large()
    return payload


def unreachable(url: str | None, error: Exception) -> BeckiError:
    reason = getattr(error, "strerror", None) or error
    return UnavailableError(
        f"{url or 'The local server'} did not answer ({reason}).",
        "Check its address and your network, then try again."
        if url
        else "Try again; `becki status` says more.",
    )


def read_reply(status: int, raw: bytes) -> Reply | BeckiError:
    try:
        body = json.loads(raw)
    except ValueError:
        body = None
    if isinstance(body, dict) and status < 300:
        return Reply(status, body)
    try:
        return BeckiError.from_json(body["error"])
    except (KeyError, TypeError):
        if status == 413:
            return TooLargeError(
                "A proxy before the server refuses a request of this size.",
                "Have its operator allow 4 MiB.",
            )
        return UnavailableError(
            f"The server answered with status {status}, and not as Becki does.",
            "Check its address.",
        )
