"""Which of a repository's layers a file, or what it imports, lies in."""

import posixpath
from collections.abc import Sequence

from becki_core.model.guard.imports import Import, segments

# Folders that a module's name usually starts below.
_ROOTS = frozenset(
    "app backend crates include java kotlin lib packages python server source src".split()  # noqa: SIM905
)
_ALIASES = ("@/", "~/", "#/")


def layer_of(path: str, layers: Sequence[str]) -> int | None:
    """The innermost one that holds it. An import leaves a file's suffix out."""
    holding = [
        layer
        for layer in layers
        if f"{path}/".startswith(f"{layer}/") or _stem(path) == _stem(layer)
    ]
    return layers.index(max(holding, key=len)) if holding else None


def imported_layer(
    imported: Import, layers: Sequence[str], go_module: tuple[str, str] | None
) -> tuple[int, str] | None:
    """With the widest name that reaches it."""
    places = imported.places
    if imported.language == "go" and go_module:
        module, folder = go_module
        if not f"{imported.names[0]}/".startswith(f"{module}/"):
            return None
        places = [posixpath.join(folder, imported.names[0][len(module) + 1 :])]
    reached = [(layer_of(place, layers), place) for place in places] or [
        (_named_layer(name, imported.language, layers), name) for name in imported.names
    ]
    innermost = reached[-1][0]
    if innermost is None:
        return None
    return innermost, next(name for layer, name in reached if layer == innermost)


def _named_layer(name: str, language: str, layers: Sequence[str]) -> int | None:
    fitting = [layer for layer in layers if _names(name, language, layer)]
    return layers.index(max(fitting, key=len)) if fitting else None


def _names(name: str, language: str, layer: str) -> bool:
    """A lone last word is not enough: `import http` does not mean the folder `shop/http`."""
    is_aliased = name.startswith(_ALIASES)
    written = segments(name[2:] if is_aliased else name, language)
    folders = segments(layer if language == "csharp" else _stem(layer), language)
    if language == "go":
        is_inside = f"/{'/'.join(folders)}/" in f"/{'/'.join(written[1:])}/"
        return len(folders) > 1 and is_inside
    if language == "csharp" and written[1 : len(folders) + 1] == folders:
        return written[0] not in ("System", "Microsoft")
    for cut in range(len(folders)):
        rest = folders[cut:]
        is_rooted = cut == 0 or is_aliased or len(rest) > 1 or folders[cut - 1] in _ROOTS
        # A bare name there is a package's.
        is_package = language == "javascript" and len(written) == 1 and not is_aliased
        if is_rooted and not is_package and written[: len(rest)] == rest:
            return True
    return False


def _stem(path: str) -> str:
    stem, suffix = posixpath.splitext(path)
    return stem if suffix[1:].islower() and len(suffix) <= len(".java") else path
