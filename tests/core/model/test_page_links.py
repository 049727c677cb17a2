import pytest

from becki_core.model.pages import links_in


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("[[A]] and [[ B |b]] and ![[C#part]]", ["A", "B", "C#part"]),
        ("| [[A\\|a]] | x |", ["A"]),
        ("[[#here]] [[]] \\[[A]] [[B\n]]", []),
        ("`[[A]]` ``x ` [[B]]`` [[C]]", ["C"]),
        ("```sh\n[[ -f a ]]\n```\n[[B]]", ["B"]),
        ("````\n```\n[[A]]\n````\n~~~\n[[B]]", []),
        ("> ```\n> [[A]]\n> ```\n- ```\n  [[B]]\n  ```\n[[C]]", ["C"]),
        ("Text\n\n    [[A]]\n\n    [[B]]\n[[C]]", ["C"]),
        ("- item\n\n    - [[A]]\n\tmore [[B]]", ["A", "B"]),
        ("Text\n    [[A]]", ["A"]),
    ],
)
def test_links_are_found_outside_code(text, targets):
    assert [link.target for link in links_in(text)] == targets
