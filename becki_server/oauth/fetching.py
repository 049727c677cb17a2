"""Fetching a document from an address that a stranger chose."""

import asyncio
import ipaddress
import json
import socket
import ssl
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx2

from becki_core.model.text import clean_json

MOST_BYTES = 16 * 1024
# IPv6 ranges that carry an IPv4 address, which a gateway would unwrap.
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
_TUNNELS = (ipaddress.ip_network("2002::/16"), ipaddress.ip_network("2001::/23"))
# Ranges that some Python versions take for public.
_SPECIAL = (ipaddress.ip_network("192.0.0.0/24"), ipaddress.ip_network("192.88.99.0/24"))


class FetchError(Exception):
    """Its text completes "The document cannot be fetched: ..."."""


class GoneError(FetchError):
    """Its host says that there is no such document, which is more than failing to answer."""


def is_public(address: str) -> bool:
    try:
        ip = ipaddress.ip_address(address)
    except ValueError:
        return False
    if ip.version == 6 and ip not in _GLOBAL_UNICAST:
        return False
    is_special = any(ip in network for network in (*_TUNNELS, *_SPECIAL))
    return ip.is_global and not ip.is_multicast and not is_special


async def resolve(host: str, port: int) -> list[tuple[str, int]]:
    found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return [(str(address[0]), port) for *_, address in found]


@dataclass(frozen=True)
class Fetcher:
    """No setting changes these. Tests replace them to reach a mock of their own."""

    resolve: Callable[[str, int], Awaitable[list[tuple[str, int]]]] = resolve
    is_allowed: Callable[[str], bool] = is_public
    trust: ssl.SSLContext | bool = True
    seconds: float = 5

    async def fetch_json(self, url: str) -> object:
        try:
            async with asyncio.timeout(self.seconds):
                return clean_json(json.loads(await self._fetch(url)))
        except TimeoutError:
            raise FetchError("it took too long") from None
        except (OSError, httpx2.HTTPError, httpx2.InvalidURL):
            raise FetchError("its host did not answer") from None
        except (ValueError, RecursionError):
            raise FetchError("it is not JSON") from None

    async def _fetch(self, url: str) -> bytes:
        parts = urlsplit(url)
        host = parts.hostname or ""
        addresses = await self.resolve(host, parts.port or 443)
        if not addresses or not all(self.is_allowed(address) for address, _ in addresses):
            raise FetchError("its host is not on the public internet")
        # The address that was checked is the one that is used: a second look-up could differ.
        address, port = min(addresses, key=lambda found: ":" in found[0])
        async with (
            httpx2.AsyncClient(verify=self.trust, trust_env=False, follow_redirects=False) as http,
            http.stream(
                "GET",
                httpx2.URL(url).copy_with(host=address, port=port),
                headers={
                    "Host": parts.netloc,
                    "Accept": "application/json",
                    "Accept-Encoding": "identity",
                },
                extensions={"sni_hostname": host},
            ) as response,
        ):
            if response.status_code != 200:
                failure = GoneError if response.status_code in (404, 410) else FetchError
                raise failure(f"its host answered with status {response.status_code}")
            body = bytearray()
            async for chunk in response.aiter_raw():
                body += chunk
                if len(body) > MOST_BYTES:
                    raise FetchError(f"it is larger than {MOST_BYTES // 1024} KiB")
            return bytes(body)
