"""A real server in this process, and users who call it over HTTP."""

import asyncio
import json
import secrets
import threading
from datetime import UTC, datetime

import httpx2
from sqlalchemy import make_url, text

from becki_core.model.errors import BeckiError
from becki_server.accounts.caller import Scope
from becki_server.accounts.passwords import hash_password, set_password
from becki_server.accounts.tokens import authenticate, create_token
from becki_server.accounts.users import add_user
from becki_server.configuration import Configuration
from becki_server.database.migrate import migrate
from becki_server.database.transactions import Database, connect
from becki_server.oauth.fetching import Fetcher
from becki_server.operations.call import Services
from becki_server.serving.background import work
from becki_server.serving.listener import address, bind
from becki_server.serving.server import http_server, run_beside
from tests.rig.waiting import eventually


def run_sql(url, statement):
    engine = connect(url)
    try:
        with engine.execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
            connection.execute(text(statement))
    finally:
        engine.dispose()


def new_database(postgres_url):
    name = f"test_{secrets.token_hex(6)}"
    run_sql(postgres_url, f"create database {name}")
    return make_url(postgres_url).set(database=name).render_as_string(hide_password=False)


def dump(engine):
    """Every row of every table as text, read past row-level security."""
    with engine.connect() as connection:
        tables = connection.scalars(
            text("select tablename from pg_tables where schemaname = 'becki'")
        )
        rows = (text(f'select t::text from becki."{table}" t') for table in tables.all())
        return "\n".join(line for statement in rows for line in connection.scalars(statement))


async def _nowhere(_host, _port):
    """No test looks up, let alone reaches, a host that it did not set up."""
    raise OSError


class Server:
    def __init__(
        self, database_url, models, *, worker=True, pool_size=10, fetcher=None, **settings
    ):
        self.database_url = database_url
        self.engine = connect(database_url, pool_size)
        migrate(self.engine)
        self.database = Database(self.engine)
        self._listener = bind("127.0.0.1", 0)
        self.url = address(self._listener)
        settings = {"public_url": self.url, "requests_per_minute": 0} | settings
        self.services = Services(
            self.database, models, Configuration(**settings), fetcher or Fetcher(resolve=_nowhere)
        )
        self.http = httpx2.Client(base_url=self.url, timeout=120, trust_env=False)
        self._server = http_server(self.services)
        self.app = self._server.config.app
        chores = [lambda: work(self.services, alone=True)] if worker else []
        self._thread = threading.Thread(
            target=lambda: asyncio.run(run_beside(self._server, self._listener, chores))
        )

    def __enter__(self):
        self._thread.start()
        eventually(lambda: self._server.started)
        return self

    def __exit__(self, *_):
        self.http.close()
        self._server.should_exit = True
        self._thread.join()
        self.engine.dispose()

    def new_user(self, password=None):
        with self.database.service() as connection:
            user = add_user(connection, f"{secrets.token_hex(6)}@example.com")
            if password:
                set_password(connection, user, hash_password(password))
        return Person(self, user)

    def sql(self, statement, **parameters):
        """As the superuser."""
        with self.engine.begin() as connection:
            connection.execute(text("set local search_path = becki"))
            result = connection.execute(text(statement), parameters)
            return result.all() if result.returns_rows else None

    def dump(self):
        return dump(self.engine)


class Person:
    """Calls the API with no client in between, so that the server's own checks are tested."""

    def __init__(self, server, user, scopes=tuple(Scope), headers=None):
        self.server = server
        self.user = user
        with server.database.service() as connection:
            self.token = create_token(connection, user, "test", scopes)
            self.vault = authenticate(connection, self.token).memberships[0].vault
        self.headers = {"Authorization": f"Bearer {self.token}", **(headers or {})}

    def with_scopes(self, *scopes):
        return Person(self.server, self.user, scopes)

    def with_headers(self, **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return Person(self.server, self.user, headers=named)

    def post(self, route, /, **body):
        # By hand, as a lone surrogate cannot be encoded any other way.
        content = json.dumps(body)
        return _reply(
            self.server.http.post(f"/api/v1/{route}", content=content, headers=self.headers)
        )

    def get(self, route, /, **query):
        return _reply(self.server.http.get(f"/api/v1/{route}", params=query, headers=self.headers))

    def call(self, tool, /, **arguments):
        return self.post(f"tools/becki_{tool}", **arguments)

    def remember(self, content, kind="decision", **arguments):
        return self.call("ingest", content=content, kind=kind, **arguments)["row_id"]

    def ask(self, query, **arguments):
        """The ids found, best first."""
        return ids(self.call("context", query=query, **arguments)["results"])

    def listed(self, **arguments):
        return self.call("list", **arguments)["rows"]

    def row(self, row_id):
        return self.call("why", row_id=row_id)["row"]

    def send_commits(self, *messages, project="shop", **fields):
        sources = [commit(message, **fields) for message in messages]
        self.post("sources", project=project, sources=sources)
        return sources

    def settle(self):
        eventually(lambda: not self.get("status")["work"]["pending"])

    def graph(self, **arguments):
        """Once the job has caught up."""
        eventually(lambda: "building" not in self.post("graph", limit=1))
        return self.post("graph", **arguments)


def commit(message, **fields):
    return {
        "kind": "commit",
        "ref": secrets.token_hex(20),
        "occurred_at": datetime.now(UTC).isoformat(),
        "title": message.partition("\n")[0],
        "author": "Dev",
        "author_email": "dev@example.com",
        "passages": [{"text": message}],
        **fields,
    }


def file(kind, path, *texts, **fields):
    return {
        "kind": kind,
        "ref": path,
        "occurred_at": datetime.now(UTC).isoformat(),
        "digest": "1",
        "paths": [path],
        "passages": [{"text": text} if isinstance(text, str) else text for text in texts],
        **fields,
    }


def ids(rows):
    return [row["row_id"] for row in rows]


def _reply(response):
    if response.is_error:
        raise BeckiError.from_json(response.json()["error"])
    return response.json()
