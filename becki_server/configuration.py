"""The server's settings, checked once at its start."""

import ipaddress
import re
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from becki_core.model.errors import InvalidInputError
from becki_core.model.login import is_loopback
from becki_core.model.settings import Settings

# On the user's own machine there is nobody to share with.
_UNLIMITED = {"requests_per_minute": "0", "vault_rows": "0", "vault_words": "0", "user_vaults": "0"}
_TOGETHER = (("supabase_url", "supabase_key"), ("llm_url", "llm_model"))


def _origin(url: str) -> str:
    """Without the `/mcp` that users paste along, or a default port."""
    parts = urlsplit(url.strip().lower())
    if parts.scheme != "https" and not (parts.scheme == "http" and is_loopback(parts.hostname)):
        raise ValueError("it must start with https://, unless it is on loopback")
    if (
        not parts.hostname
        or parts.username
        or parts.query
        or parts.path.strip("/") not in ("", "mcp")
    ):
        raise ValueError("it must be a host alone, such as https://becki.example.com")
    default_port = parts.port == {"https": 443, "http": 80}[parts.scheme]
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if default_port else parts.netloc}"


def _network(given: str) -> str:
    return given if given == "*" else str(ipaddress.ip_network(given, strict=False))


def _base_url(url: str) -> str:
    """Without the route that users paste along."""
    parts = urlsplit(url.strip())
    try:
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError("it must be like http://localhost:11434/v1, with no key or query in it")
    return parts.geturl().rstrip("/").removesuffix("/chat/completions").removesuffix("/embeddings")


def _key(key: str) -> str:
    if not re.fullmatch(r"[!-~]*", key.strip()):
        raise ValueError("it has a space or a character outside ASCII in it")
    return key.strip()


def _headers(given: object) -> dict[str, str]:
    lines = [line.strip() for line in str(given).split(",") if line.strip()]
    if not all(re.fullmatch(r"[A-Za-z0-9_-]+:[ -~]+", line) for line in lines):
        raise ValueError("it must be `name: value`, with commas between several")
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}


Origin = Annotated[str, AfterValidator(_origin)]
_BaseUrl = Annotated[str, AfterValidator(lambda url: url and _base_url(url))]
_Key = Annotated[str, AfterValidator(_key), Field(repr=False)]
_Headers = Annotated[dict[str, str], BeforeValidator(_headers), Field(repr=False)]
_separated = BeforeValidator(lambda text: str(text).replace(",", " ").split())


class Configuration(BaseModel, frozen=True):
    """Each field is the setting `BECKI_` and its name. A limit of 0 is no limit."""

    public_url: Origin
    is_local: bool = False
    sign_up: Literal["closed", "invitation", "open"] = "closed"
    supabase_url: Origin | None = None
    supabase_key: str | None = Field(None, repr=False)
    refresh_grace_seconds: int = Field(900, ge=0)
    client_documents: bool = True
    allowed_origins: Annotated[list[Origin], _separated] = []
    trusted_proxies: Annotated[list[Annotated[str, AfterValidator(_network)]], _separated] = [
        "127.0.0.1",
        "::1",
    ]
    metrics_token: str | None = Field(None, repr=False)
    requests_per_minute: int = Field(600, ge=0)
    concurrent_requests: int = Field(64, ge=1)
    vault_rows: int = Field(250_000, ge=0)
    vault_words: int = Field(25_000_000, ge=0)
    user_vaults: int = Field(20, ge=0)
    llm_url: _BaseUrl = ""
    llm_model: str = ""
    llm_key: _Key = ""
    llm_headers: _Headers = {}
    llm_daily_calls: int = Field(200, ge=0)
    # A client waits two minutes for an answer.
    llm_timeout_seconds: int = Field(60, ge=1, le=110)
    embedding_url: _BaseUrl = ""
    embedding_model: str = ""
    embedding_key: _Key = ""
    embedding_headers: _Headers = {}

    @classmethod
    def load(cls, settings: Settings, own_address: str, *, local: bool) -> Self:
        given = {"public_url": own_address, **(_UNLIMITED if local else {}), **settings.values}
        try:
            configuration = cls.model_validate(given | {"is_local": local})
        except ValidationError as error:
            problem = error.errors(include_input=False)[0]
            reason = problem["msg"].removeprefix("Value error, ")
            raise InvalidInputError(
                f"BECKI_{str(problem['loc'][0]).upper()} is not valid: {reason}.",
                "Correct that setting, then start again.",
            ) from None
        for first, second in _TOGETHER:
            if bool(getattr(configuration, first)) != bool(getattr(configuration, second)):
                raise InvalidInputError(
                    f"Only one of BECKI_{first.upper()} and BECKI_{second.upper()} is set.",
                    "Set both, or neither.",
                )
        if not configuration.is_multilingual and bool(configuration.embedding_url) != bool(
            configuration.embedding_model
        ):
            raise InvalidInputError(
                "Only one of BECKI_EMBEDDING_URL and BECKI_EMBEDDING_MODEL is set.",
                'Set both, or neither. Without an address, the model can be "multilingual".',
            )
        return configuration

    @property
    def is_multilingual(self) -> bool:
        return not self.embedding_url and self.embedding_model.strip().lower() == "multilingual"

    @property
    def resource(self) -> str:
        """What users paste into a connector, and what its tokens are for."""
        return f"{self.public_url}/mcp"
