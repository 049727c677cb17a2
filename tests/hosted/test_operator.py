"""The operator's commands, beside a running replica."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest
from sqlalchemy import make_url

from tests.rig.cluster import PUBLIC_URL, running_cluster
from tests.rig.oauth import PASSWORD, Browser, Connector, mcp, signed_in, works

NEW_PASSWORD = "größere Pferde, bitte"


@pytest.fixture(scope="module")
def cluster(models):
    with running_cluster(replicas=0, workers=0, sign_up="invitation") as cluster:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(cluster.say, ["migrate"] * 2))
        assert len(cluster.sql("select from alembic_version")) == 1
        cluster.start(replicas=1)
        yield cluster


def is_accepted(cluster, token):
    return mcp(cluster.http, token, "ping").status_code == 200


def test_migrating_again_changes_nothing(cluster):
    cluster.new_user().remember("Sessions live in Postgres.")
    before = cluster.dump()
    assert "up to date" in cluster.run("migrate").stderr
    assert cluster.dump() == before


def test_a_new_password_signs_browsers_out_and_revoke_ends_the_rest(cluster):
    person = cluster.new_user(PASSWORD)
    login, browser = person.user.login, signed_in(person)
    tokens = Connector.register(cluster.http).connect(browser)

    cluster.say("user", "password", login, "--password-stdin", stdin=f"{NEW_PASSWORD}\r\n")
    assert not browser.is_signed_in()
    assert browser.sign_in(login).status_code != 303
    assert browser.sign_in(login, NEW_PASSWORD).status_code == 303
    assert (works(cluster.http, tokens), is_accepted(cluster, person.token)) == (True, True)

    cluster.say("user", "password", login, "--password-stdin", "--revoke", stdin=PASSWORD)
    assert (works(cluster.http, tokens), is_accepted(cluster, person.token)) == (False, False)


def test_an_invited_user_signs_up_once(cluster):
    (link,) = cluster.say("user", "invite", "Grace@example.com").splitlines()
    assert link.startswith(f"{PUBLIC_URL}/sign-up?")
    (invitation,) = parse_qs(urlsplit(link).query)["invitation"]
    browser = Browser(cluster.http)
    assert "grace@example.com" in browser.get(link).text
    browser.post("/sign-up", invitation=invitation, password=PASSWORD)
    assert browser.is_signed_in()
    assert Browser(cluster.http).get(link).status_code == 403
    assert "already exists" in cluster.run("user", "invite", "grace@example.com").stderr


def test_removing_a_user_takes_their_vault_and_no_other(cluster):
    leaving, staying = cluster.new_user(), cluster.new_user()
    leaving.remember("Quokkas ship monthly.")
    row = staying.remember("Wombats ship weekly.")
    assert "--yes" in cluster.run("user", "remove", leaving.user.login).stderr
    assert is_accepted(cluster, leaving.token)

    cluster.say("user", "remove", leaving.user.login, "--yes")
    listed = cluster.say("user", "list").splitlines()
    assert (leaving.user.login in listed, staying.user.login in listed) == (False, True)
    assert not is_accepted(cluster, leaving.token)
    assert "quokka" not in cluster.dump().casefold()
    assert staying.row(row)


def test_a_teams_vault_needs_a_successor_and_a_token_can_be_limited_to_it(cluster):
    leaving, staying = cluster.new_user(), cluster.new_user()
    leaving.post("vaults/create", name="acme")
    staying.post("vaults/join", link=leaving.post("vaults/invite", vault="acme")["url"])
    removal = ("user", "remove", leaving.user.login, "--yes")
    assert "--successor" in cluster.run(*removal).stderr
    cluster.say(*removal, "--successor", staying.user.login)
    assert staying.get("vaults")["vaults"][1]["role"] == "owner"
    cluster.say("token", "create", staying.user.login, "--vault", "acme")
    assert staying.get("tokens")["tokens"][0]["vaults"] == ["acme"]


def test_a_token_is_made_listed_and_revoked(cluster):
    person, other = cluster.new_user(), cluster.new_user()
    login = person.user.login
    (token,) = cluster.say("token", "create", login, "--name=Wall", "--scope=read").splitlines()
    assert is_accepted(cluster, token)
    listing = cluster.say("token", "list", login)
    lines = [line.split("\t") for line in listing.splitlines()]
    ((token_id, _, scopes, _),) = (line for line in lines if line[3] == "Wall")
    assert scopes == "read"
    assert token not in listing

    assert "NOT_FOUND" in cluster.run("token", "revoke", other.user.login, token_id).stderr
    cluster.say("token", "revoke", login, token_id)
    assert (is_accepted(cluster, token), is_accepted(cluster, person.token)) == (False, True)


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [
        ("user add nobody", {}, "not an e-mail address"),
        ("user add a@example.com --password-stdin", {"stdin": "short"}, "10 to 1,000"),
        ("user add TAKEN", {}, "already exists"),
        ("user password TAKEN", {}, "Use --password-stdin"),
        ("user invite a@example.com", {"sign_up": "closed"}, "Sign-up is closed"),
        ("token create a@example.com", {}, "There is no user a@example.com"),
        ("worker", {"database_url": ""}, "needs BECKI_DATABASE_URL"),
        ("migrate", {"database_url": "mysql://127.0.0.1/becki"}, "not a Postgres address"),
    ],
)
def test_a_refusal_says_why_on_stderr(cluster, command, options, said):
    words = command.replace("TAKEN", cluster.new_user().user.login).split()
    done = cluster.run(*words, **options)
    assert (done.returncode, done.stdout) == (1, "")
    assert said in done.stderr
    assert cluster.sql("select from users where login = 'a@example.com'") == []


def test_a_wrong_database_password_is_explained_and_not_repeated(cluster):
    url = make_url(cluster.database_url).set(password="mistyped").render_as_string(False)
    done = cluster.run("migrate", database_url=url)
    assert done.returncode == 1
    assert "authentication failed" in done.stderr
    assert "mistyped" not in done.stderr
