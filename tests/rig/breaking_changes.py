"""What would break somebody who relies on an earlier release. Additions and wording are free."""

import re

_AT_MOST = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_AT_LEAST = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_SCOPE = re.compile(r"Needs the `(\w+)` scope")


def in_tools(old, new):
    for name, before, now in (yield from _pairs("tool", old["tools"], new["tools"])):
        yield from in_input(name, before["input"], now["input"])
        yield from in_output(f"{name} reply", before["output"], now["output"])
    yield from _in_each("prompt", old["prompts"], new["prompts"])
    for name, before, now in (yield from _pairs("resource", old["resources"], new["resources"])):
        if before != now:
            yield f"{name}: its type has changed"


def in_openapi(old, new):
    of_requests, of_replies = _Comparison(old, new, True), _Comparison(old, new, False)
    for name, before, now in (yield from _pairs("route", _routes(old), _routes(new))):
        for what, read in (("id", lambda route: route.get("operationId")), ("scope", _scope)):
            if read(before) != read(now):
                yield f"{name}: its {what} has changed"
        if _is_open(before) and not _is_open(now):
            yield f"{name}: it now needs a token"
        yield from of_requests.of(name, _request(old, before), _request(new, now))
        replies = yield from _pairs(f"{name} reply", _replies(before), _replies(now))
        for reply in replies:
            yield from of_replies.of(*reply)


def in_commands(old, new):
    return _in_each("command", old, new)


def in_settings(old, new):
    return in_input("settings", old, new)


def in_input(name, old, new):
    return _Comparison(old, new, True).of(name, old, new)


def in_output(name, old, new):
    return _Comparison(old, new, False).of(name, old, new)


def _in_each(kind, old, new):
    for pair in (yield from _pairs(kind, old, new)):
        yield from in_input(*pair)


def _pairs(kind, old, new):
    """Yields what has gone, and returns what both have."""
    yield from (f"{kind} {name}: it is gone" for name in old if name not in new)
    return [(f"{kind} {name}", old[name], new[name]) for name in old if name in new]


def _routes(document):
    paths = document["paths"].items()
    return {f"{how.upper()} {path}": own for path, ways in paths for how, own in ways.items()}


def _is_open(route):
    return {} in (route.get("security") or [{}])


def _scope(route):
    return _SCOPE.findall(route.get("description", ""))


def _request(document, route):
    """Its parameters and its body, as one object."""
    body = route.get("requestBody", {})
    parameters = (_variants(document, own)[0] for own in route.get("parameters", []))
    given = {f"{own['in']} {own['name']}": own for own in parameters}
    given |= {kind: body | own for kind, own in body.get("content", {}).items()}
    return {
        "properties": {name: own.get("schema", {}) for name, own in given.items()},
        "required": [name for name, own in given.items() if own.get("required")],
    }


def _replies(route):
    return {
        f"{status} {kind}": own.get("schema", {})
        for status, reply in route["responses"].items()
        for kind, own in reply.get("content", {"": {}}).items()
    }


class _Comparison:
    """Of two schemas, each of which refers into its own document."""

    def __init__(self, old_document, new_document, is_input):
        self._old, self._new, self._is_input = old_document, new_document, is_input
        self._under_way = set()

    def of(self, name, old, new):
        if (pair := (id(old), id(new))) in self._under_way:
            return []
        self._under_way.add(pair)
        found = list(self._compare(name, old, new))
        self._under_way.remove(pair)
        return found

    def _compare(self, name, old, new):
        if old.get("default") != new.get("default"):
            yield f"{name}: its default has changed"
        before, now = _variants(self._old, old), _variants(self._new, new)
        for one in before:
            fitting = [other for other in now if self._fits(one, other)]
            found = [list(self._in_variant(name, one, other)) for other in fitting]
            yield from min(found, key=len, default=[f"{name}: it is no longer {_type(one)}"])
        for other in [] if self._is_input else now:
            if not any(self._fits(one, other) for one in before):
                yield f"{name}: it may now be {_type(other)}"

    def _fits(self, old, new):
        before, now = _type(old), _type(new)
        narrow, wide = (before, now) if self._is_input else (now, before)
        return wide in (narrow, "anything") or (narrow, wide) == ("integer", "number")

    def _in_variant(self, name, old, new):
        before, now = _choices(old), _choices(new)
        if now is not None and before is None and self._is_input:
            yield f"{name}: it takes only some values now"
        elif now is not None and (lost := [own for own in before or [] if own not in now]):
            yield f"{name}: it has lost {lost}"
        were, are = (set(own.get("required", [])) for own in (old, new))
        fields = yield from _pairs(name, old.get("properties", {}), new.get("properties", {}))
        for field in fields:
            yield from self.of(*field)
        for inner in ("items", "additionalProperties"):
            parts = [own.get(inner, {}) for own in (old, new)]
            if any(parts) and all(isinstance(part, dict) for part in parts):
                yield from self.of(f"{name} {inner}", *parts)
        if self._is_input:
            yield from (f"{name} {field}: it is now required" for field in sorted(are - were))
            yield from (f"{name}: {what} is stricter" for what in _tightened(old, new))
        else:
            left_out = (were - are) & new.get("properties", {}).keys()
            yield from (f"{name} {field}: it may now be left out" for field in sorted(left_out))


def _variants(document, schema):
    """With one type each."""
    if "$ref" in schema:
        target = document
        for step in schema["$ref"].split("/")[1:]:
            target = target[step]
        return _variants(document, target)
    if options := schema.get("anyOf") or schema.get("oneOf"):
        return [variant for option in options for variant in _variants(document, option)]
    if isinstance(schema.get("type"), list):
        return [schema | {"type": own} for own in schema["type"]]
    return [schema]


def _type(schema):
    return schema.get("type", "anything")


def _choices(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _tightened(old, new):
    yield from (key for key in _AT_MOST if key in new and (key not in old or new[key] < old[key]))
    yield from (key for key in _AT_LEAST if key in new and (key not in old or new[key] > old[key]))
    yield from (key for key in ("pattern", "format") if new.get(key) not in (None, old.get(key)))
    if old.get("repeatable") and not new.get("repeatable"):
        yield "repeating"
    if new.get("additionalProperties") is False is not old.get("additionalProperties"):
        yield "additionalProperties"
