"""Moving this home to a hosted server, and back to its own."""

from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

from becki_core.client import credentials
from becki_core.client.api import Api, Json
from becki_core.client.background import start_agent, stop_all
from becki_core.client.carrying import carry_vaults
from becki_core.client.connection import Connection
from becki_core.client.credentials import Login
from becki_core.client.local_server import running_url
from becki_core.client.offline.mirror_store import clear_mirror
from becki_core.client.offline.outbox import catch_up, outbox_status
from becki_core.client.rules import refresh_rules
from becki_core.client.sign_in import give_back, public_address
from becki_core.model.errors import BeckiError, ConflictError, ForbiddenError, InvalidInputError
from becki_core.model.home import Home
from becki_core.model.kinds import SourceKind
from becki_core.model.login import is_loopback
from becki_core.model.settings import Settings


def changeable_login(settings: Settings) -> Login | None:
    """The saved one. Raises if the settings override it."""
    if settings.get("url"):
        raise ConflictError("BECKI_URL is set, and overrides any sign-in.", "Unset it first.")
    return credentials.saved_login(settings.home)


def owner_of_token(settings: Settings, address: str, token: str) -> str:
    """Nothing is saved, and the token goes to no server that is not a Becki."""
    login = Login(address, token=credentials.checked_token(token))
    public_address(address)
    return _user_at(settings, login)


def sign_in(settings: Settings, new: Login, meanwhile: Callable[[], Json] = dict) -> Json:
    """`meanwhile` runs once signed in, before this machine's server stops: the time to carry."""
    earlier = changeable_login(settings)
    reply = _describe(settings, new)
    if earlier:
        _give_back(settings, earlier, keep=new.token)
    reply["in_keyring"] = credentials.save_login(settings.home, new)
    _drop_copies(settings.home)
    return reply | meanwhile() | _move_over(settings, new)


def set_sends(
    settings: Settings, sends: Collection[str], meanwhile: Callable[[], Json] = dict
) -> Json:
    """Exactly these of the private kinds go to the server from now on."""
    earlier = _present_login(settings)
    token = credentials.token_of(settings.home, earlier)
    new = Login(earlier.url, credentials.private_kinds([*sends]), token)
    reply = _describe(settings, new)
    reply["in_keyring"] = credentials.save_login(settings.home, new)
    return reply | meanwhile() | _move_over(settings, new)


def sign_out(settings: Settings) -> Json:
    signed_in = changeable_login(settings)
    reply: Json = {"signed_out": signed_in and signed_in.url}
    if signed_in:
        _send_what_waits(settings, signed_in)
        reply["server_told"] = _give_back(settings, signed_in)
        credentials.delete_login(settings.home, signed_in)
        _drop_copies(settings.home)
        reply |= _left_in_outbox(settings.home)
    return reply


def local_memory(settings: Settings) -> Json:
    """What this machine's vault holds."""
    _send_what_waits(settings, None)
    with _reaching(settings, None) as local:
        return dict(local.status()["memory"])


def carry_up(settings: Settings) -> Json:
    """Copy this machine's vaults to the server, less the kinds that are to stay here."""
    login = _present_login(settings)
    _send_what_waits(settings, None)
    try:
        with _reaching(settings, None) as local, _reaching(settings, login) as hosted:
            held = local.status()["memory"]["sources"]
            # Code is never copied: it is read again from the repository.
            stay = (kind for kind in login.withheld if kind != SourceKind.CODE and held.get(kind))
            stayed = {str(kind): held[kind] for kind in stay}
            carried = carry_vaults(local, hosted, login.withheld)
            return {"carried": carried} | ({"not_carried": stayed} if stayed else {})
    except ForbiddenError as error:
        error.next_step = (
            "You are signed in. To copy the vault, sign in with full access and --carry."
        )
        raise
    except BeckiError as error:
        error.next_step += " You are signed in; `becki login --carry` finishes the copy."
        raise


def _present_login(settings: Settings) -> Login:
    if login := changeable_login(settings):
        return login
    raise InvalidInputError("You are not signed in to a server.", "Sign in first.")


@contextmanager
def _reaching(settings: Settings, where: Login | None) -> Iterator[Api]:
    with closing(Connection(settings, where=lambda _: where)) as connection:
        connection.waits_its_turn = connection.opens_seals = True
        yield Api(connection)


def _user_at(settings: Settings, login: Login) -> str:
    with _reaching(settings, login) as hosted:
        return str(hosted.status()["user"])


def _describe(settings: Settings, login: Login) -> Json:
    return {"url": login.url, "user": _user_at(settings, login), "sends": list(login.sends)}


def _move_over(settings: Settings, new: Login) -> Json:
    home = settings.home
    if not (_is_local_server_needed(settings, new.url) or home.recorder.is_running()):
        stop_all(home)
    # The agent asks again.
    with suppress(BeckiError), _reaching(settings, new) as hosted:
        if catch_up(hosted.connection):
            refresh_rules(hosted.connection, home)
    start_agent(settings)
    return _left_in_outbox(home)


def _is_local_server_needed(settings: Settings, address: str) -> bool:
    """Web tools may reach it through a tunnel, or it may be the very one that was signed in to."""
    local, chosen = urlsplit(running_url(settings.home) or ""), urlsplit(address)
    is_chosen = is_loopback(chosen.hostname) and chosen.port == local.port
    return is_chosen or bool(settings.get("public_url"))


def _send_what_waits(settings: Settings, where: Login | None) -> None:
    with suppress(BeckiError), _reaching(settings, where) as api:
        catch_up(api.connection)


def _drop_copies(home: Home) -> None:
    """They are of another server or user."""
    home.rules.unlink(missing_ok=True)
    clear_mirror(home)


def _left_in_outbox(home: Home) -> Json:
    elsewhere = outbox_status(home)["elsewhere"]
    return {"left_in_outbox": elsewhere} if elsewhere else {}


def _give_back(settings: Settings, old: Login, keep: str | None = None) -> bool:
    with suppress(BeckiError):
        if (token := credentials.token_of(settings.home, old)) != keep:
            give_back(old.url, token)
        return True
    return False
