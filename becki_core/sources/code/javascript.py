"""What counts as a definition in JavaScript and TypeScript, where functions are values."""

from typing import TYPE_CHECKING

from becki_core.sources.code.definitions import Definition, body_of, name_of, text_of

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTIONS = {"arrow_function", "function_expression", "generator_function"}
_LEAVES = {
    "function_declaration",
    "generator_function_declaration",
    "method_definition",
    "interface_declaration",
    "enum_declaration",
    "type_alias_declaration",
}
_HOLDERS = {
    "class",
    "class_declaration",
    "abstract_class_declaration",
    "internal_module",
    "module",
}
# The fields that hold a name, and the value that it is given.
_BINDINGS = {
    "variable_declarator": ("name", "value"),
    "assignment_expression": ("left", "right"),
    "pair": ("key", "value"),
    "field_definition": ("property", "value"),
    "public_field_definition": ("name", "value"),
}
_WRAPPERS = {
    "expression_statement",
    "ambient_declaration",
    "parenthesized_expression",
    "unary_expression",
    "as_expression",
    "satisfies_expression",
}
_DECLARATIONS = {"lexical_declaration", "variable_declaration"}
_STRINGS = {"string", "template_string"}
_SUITES = {"describe", "context", "suite"}
_CASES = {"it", "test", "specify"}
_UNSAID = {"module", "exports", "prototype"}
_MOST_WRAPPINGS = 8


def describe(node: "Node") -> Definition | None:
    node = _unwrapped(node)
    if node.type == "export_statement":
        if declared := node.child_by_field_name("declaration"):
            return describe(declared)
        return _bound("default", node.child_by_field_name("value"))
    if node.type in _DECLARATIONS:
        names = node.named_children
        return describe(names[0]) if len(names) == 1 else Definition("", names)
    if node.type in _BINDINGS:
        target, value = map(node.child_by_field_name, _BINDINGS[node.type])
        parts = _unquoted(target).split(".")
        return _bound(".".join(part for part in parts if part not in _UNSAID), value)
    if node.type in _LEAVES:
        return Definition(name_of(node))
    if node.type in _HOLDERS:
        return Definition(_unquoted(node.child_by_field_name("name")), body_of(node))
    return _called(node) if node.type == "call_expression" else None


def _bound(name: str, value: "Node | None") -> Definition | None:
    """A value that is given a name, if it is a function or has some."""
    for _ in range(_MOST_WRAPPINGS):
        if value is None:
            break
        value = _unwrapped(value)
        if value.type in _FUNCTIONS or value.type == "class":
            own = name_of(value) if name in ("", "default") else ""
            members = body_of(value) if value.type == "class" else []
            return Definition(own or name or "default", members)
        if value.type == "object":
            members = value.named_children
            return Definition(name, members) if any(map(_is_method, members)) else None
        if value.type == "assignment_expression":
            value = value.child_by_field_name("right")
        elif value.type != "call_expression":
            break
        elif at_once := _run_at_once(value):
            return Definition(name, body_of(at_once))
        else:
            # As in `memo(() => …)` and `debounce(function () {…}, 200)`.
            passed = (item for item in _arguments(value) if item.type not in _STRINGS)
            value = next(passed, None)
    return None


def _called(call: "Node") -> Definition | None:
    """A test, a handler that is registered under a name, or a wrapper around a whole module."""
    arguments = _arguments(call)
    callback = next((item for item in reversed(arguments) if item.type in _FUNCTIONS), None)
    callee = text_of(call.child_by_field_name("function")).partition("(")[0]
    if callback and callee and arguments[0].type in _STRINGS:
        label, words = _unquoted(arguments[0]), callee.split(".")
        if words[0] in _SUITES | _CASES:
            members = body_of(callback) if _SUITES.intersection(words) else []
            return Definition(label, members, " > ")
        return Definition(f"{callee} {label}", joint=" > ")
    wrapper = callback or _run_at_once(call)
    return Definition("", body_of(wrapper)) if wrapper else None


def _run_at_once(call: "Node") -> "Node | None":
    callee = call.child_by_field_name("function")
    if callee and callee.type == "member_expression":
        callee = callee.child_by_field_name("object")
    callee = callee and _unwrapped(callee)
    return callee if callee and callee.type in _FUNCTIONS else None


def _is_method(member: "Node") -> bool:
    value = member.child_by_field_name("value")
    return member.type == "method_definition" or bool(value and value.type in _FUNCTIONS)


def _arguments(call: "Node") -> list["Node"]:
    arguments = call.child_by_field_name("arguments")
    given = arguments.named_children if arguments else []
    return [item for item in given if item.type != "comment"]


def _unwrapped(node: "Node") -> "Node":
    while node.type in _WRAPPERS and (inner := node.named_children):
        node = inner[0]
    return node


def _unquoted(node: "Node | None") -> str:
    text = text_of(node)
    return text[1:].removesuffix(text[:1]) if node and node.type in _STRINGS else text
