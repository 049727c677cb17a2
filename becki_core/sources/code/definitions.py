"""What counts as a definition in Python, Go, Rust and Java, and what it is called."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

_NAME_CHARACTERS = 120
_PREAMBLES = {"comment", "line_comment", "block_comment", "attribute_item", "decorator"}
_IMPORTS = {
    "import_statement",
    "import_from_statement",
    "future_import_statement",
    "import_declaration",
    "package_clause",
    "package_declaration",
    "use_declaration",
    "extern_crate_declaration",
}
_PYTHON_BRANCHES = {
    "if_statement",
    "elif_clause",
    "else_clause",
    "try_statement",
    "except_clause",
    "block",
}
_RUST_LEAVES = {
    "function_item",
    "function_signature_item",
    "struct_item",
    "enum_item",
    "union_item",
    "macro_definition",
}
_JAVA_TYPES = {
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
}
_JAVA_METHODS = {"method_declaration", "constructor_declaration", "compact_constructor_declaration"}


class Definition(NamedTuple):
    # Empty for a wrapper, such as a branch, whose members count as its neighbours.
    name: str
    members: Sequence["Node"] = ()
    # What stands between the enclosing name and this one.
    joint: str = "."


Describe = Callable[["Node"], Definition | None]


def is_preamble(node: "Node") -> bool:
    """It belongs to what follows it. Rust's `//!` comments belong to what is around them."""
    return node.type in _PREAMBLES and node.child_by_field_name("inner") is None


def is_import(node: "Node") -> bool:
    return node.type in _IMPORTS


def text_of(node: "Node | None") -> str:
    written = (node.text or b"") if node else b""
    return " ".join(written.decode(errors="replace").split())[:_NAME_CHARACTERS]


def name_of(node: "Node") -> str:
    return text_of(node.child_by_field_name("name"))


def body_of(node: "Node") -> list["Node"]:
    body = node.child_by_field_name("body")
    return body.named_children if body else []


def in_python(node: "Node") -> Definition | None:
    node = node.child_by_field_name("definition") or node
    if node.type == "function_definition":
        return Definition(name_of(node))
    if node.type == "class_definition":
        # The grammar puts a comment above the first member beside the body, not in it.
        comments = [child for child in node.named_children if child.type == "comment"]
        return Definition(name_of(node), comments + body_of(node))
    return Definition("", node.named_children) if node.type in _PYTHON_BRANCHES else None


def in_go(node: "Node") -> Definition | None:
    if node.type in ("function_declaration", "type_spec", "type_alias"):
        return Definition(name_of(node))
    if node.type == "method_declaration":
        receiver = _type_name(node.child_by_field_name("receiver"))
        return Definition(".".join(filter(None, (receiver, name_of(node)))))
    if node.type == "type_declaration":
        types = node.named_children
        return Definition(name_of(types[0])) if len(types) == 1 else Definition("", types)
    return None


def in_rust(node: "Node") -> Definition | None:
    if node.type in _RUST_LEAVES:
        return Definition(name_of(node))
    if node.type == "impl_item":
        return Definition(_type_name(node.child_by_field_name("type")), body_of(node))
    if node.type in ("trait_item", "mod_item") and node.child_by_field_name("body"):
        return Definition(name_of(node), body_of(node))
    return Definition("", body_of(node)) if node.type == "foreign_mod_item" else None


def in_java(node: "Node") -> Definition | None:
    if node.type in _JAVA_METHODS:
        return Definition(name_of(node))
    if node.type in _JAVA_TYPES:
        return Definition(name_of(node), body_of(node))
    return Definition("", node.named_children) if node.type == "enum_body_declarations" else None


def _type_name(node: "Node | None") -> str:
    """`Store` for `(s *Store[T])` or `&'a mut db::Store<T>`."""
    while node and node.type != "type_identifier":
        inner = node.child_by_field_name("type")
        if node.type == "scoped_type_identifier":
            inner = node.child_by_field_name("name")
        elif node.type in ("parameter_list", "pointer_type") and node.named_child_count:
            inner = inner or node.named_child(0)
        if inner is None:
            break
        node = inner
    return text_of(node)
