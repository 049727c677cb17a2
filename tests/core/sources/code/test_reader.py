import random
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from becki_core.model.sources import PASSAGE_CHARACTERS, screen_source
from becki_core.sources.code import read_code

NOW = datetime(2026, 3, 2, tzinfo=UTC)

PYTHON = '''\
# Copyright 2026 The Shop
import os
from decimal import Decimal

RATE = Decimal("0.2")
CURRENCY = "€"  # Not the comment of what follows.
# Prices in 日本 are whole.
@cache
def größe(price):
    def inner():
        return "\f"
    return inner


class Cart:
    """What is being bought."""

    limit = 3

    @property
    async def total(self):
        return 0

    class Line:
        # Per item.
        def price(self): ...

if os.name == "nt":
    def home(): ...
'''
JAVASCRIPT = """\
import React from "react";

/** Adds tax. */
export const withTax = (price) => price * 1.2;
export default function Shop() {
  return <p>Open</p>;
}
const Row = memo(forwardRef(() => <li />));
Cart.prototype.clear = function () {};
module.exports = {
  load() {},
  save: async () => {},
};
app.get("/orders", (request) => {});
(function () {
  function hidden() {}
})();
describe("the cart", () => {
  it.skip("starts 'empty'", () => {});
});
"""
TYPESCRIPT = """\
export interface Order { id: number }
type Id = string;
@Injectable()
export class Orders<T> {
  private count = 0;
  // By id.
  @Get(":id")
  find(id: Id): T {}
  cancel = async (id: Id) => {};
}
namespace Tax {
  export function rate() {}
}
"""
GO = """\
package shop

import (
\t"fmt"
)

// Store keeps things.
type Store[T any] struct {
\titems []T
}

// Put adds one.
func (s *Store[T]) Put(item T) {}
func Open() {}
"""
RUST = """\
//! The shop.
use std::fmt;
/// A cart.
#[derive(Debug)]
pub struct Cart<T>(T);

impl<T> fmt::Display for &shop::Cart<T> {
    /// Writes it.
    #[inline]
    fn fmt(&self) {}
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn shows() {}
}
"""
JAVA = """\
package shop;
import java.util.List;

/** A cart. */
@Entity
public class Cart {
    private int size;

    Cart() {}
    /** Adds one. */
    @Override
    public void add() {}
    enum State {
        OPEN;
        boolean isOpen() { return true; }
    }
}
"""
OUTLINES = {
    "a.py": (
        PYTHON,
        "5-6, 7-12 größe, 15-18 Cart, 20-22 Cart.total, 24-24 Cart.Line, 25-26 Cart.Line.price,"
        " 28-28, 29-29 home",
    ),
    "a.jsx": (
        JAVASCRIPT,
        "3-4 withTax, 5-7 Shop, 8-8 Row, 9-9 Cart.clear, 10-10, 11-11 load, 12-12 save,"
        " 14-14 app.get /orders, 15-15, 16-16 hidden, 18-18 the cart,"
        " 19-19 the cart > starts 'empty'",
    ),
    "a.ts": (
        TYPESCRIPT,
        "1-1 Order, 2-2 Id, 3-5 Orders, 6-8 Orders.find, 9-9 Orders.cancel, 11-11 Tax,"
        " 12-12 Tax.rate",
    ),
    "a.tsx": ("const Row = <T,>(item: T) => <li />;\n", "1-1 Row"),
    "a.go": (GO, "7-10 Store, 12-13 Store.Put, 14-14 Open"),
    "a.rs": (RUST, "1-1, 3-5 Cart, 7-7 Cart, 8-10 Cart.fmt, 12-13 tests, 15-16 tests.shows"),
    "A.java": (
        JAVA,
        "4-7 Cart, 9-9 Cart.Cart, 10-12 Cart.add, 13-14 Cart.State, 15-15 Cart.State.isOpen",
    ),
}


def read(path, text):
    """Its passages, once each is seen to be the lines that it says it is."""
    source = read_code(path, text.encode(), NOW)
    lines, previous = text.split("\n"), 0
    for passage in source.passages if source else []:
        first, last = map(int, passage.ref.removeprefix(f"{path}:").split("-"))
        assert previous < first <= last
        assert passage.text == "\n".join(lines[first - 1 : last])
        assert len(passage.text) < PASSAGE_CHARACTERS
        previous = last
    return source.passages if source else []


def outline(passages):
    return ", ".join(f"{p.ref.rpartition(':')[2]} {p.title or ''}".strip() for p in passages)


@pytest.mark.parametrize("path", OUTLINES)
def test_a_file_is_cut_at_its_definitions(path):
    text, expected = OUTLINES[path]
    assert outline(read(path, text)) == expected


def test_the_source_is_the_file_and_the_screen_leaves_its_lines_alone():
    source = read_code("my shop/cart.py", PYTHON.encode(), NOW)
    assert (source.kind, source.ref, source.paths) == ("code", "my shop/cart.py", [source.ref])
    assert (source.occurred_at, source.title) == (NOW, None)
    assert screen_source(source) == source


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings_change_nothing(encoding, newline):
    saved = PYTHON.replace("\n", newline).encode(encoding)
    assert read_code("a.py", saved, NOW) == read_code("a.py", PYTHON.encode(), NOW)


def test_a_long_function_goes_in_windows_under_its_name():
    text = "def long():\n" + "".join(f"    step_{n} = compute({n})\n" for n in range(900))
    passages = read("a.py", text)
    assert len(passages) > 2
    assert {passage.title for passage in passages} == {"long"}
    assert "\n".join(passage.text for passage in passages) == text.rstrip()


def test_other_languages_go_in_windows_that_end_between_blocks():
    text = "".join(f"def step_{n}\n  a = {n}\n\n  run(a)\nend\n\n" for n in range(200))
    passages = read("a.rb", text)
    assert len(passages) > 2
    assert all(p.title is None and p.text.endswith("end") for p in passages)


def test_a_syntax_error_loses_no_line():
    passages = read("a.py", "def good():\n    pass\n\ndef broken(:\n    ((( refund\n")
    assert passages[0].title == "good"
    assert "refund" in passages[-1].text


def test_code_that_shares_a_line_with_an_import_is_kept():
    assert outline(read("a.py", "import os; os.nice(1)\n")) == "1-1"


def test_a_line_of_embedded_data_is_left_out_and_the_code_around_it_kept():
    text = f'LOGO = "{"iVBOR" * 4_000}"\n' + "def show():\n" + "    draw(LOGO)\n" * 20
    assert outline(read("a.py", text)) == "2-22 show"


@pytest.mark.parametrize(
    "raw",
    [
        b"",
        b" \n\n",
        b"import os\n",
        random.Random(1).randbytes(2_000),
        b"// Code generated by a tool. DO NOT EDIT.\nrun()\n",
        b"# A licence.\n\n# This file was automatically generated.\nrun()\n",
        b"/*\n * @generated\n */\nrun()\n",
        b'"""\nAuto-generated by a tool.\n"""\nrun()\n',
        b"/* v1 */\n" + b"a=function(b){return b};" * 200,
    ],
    ids=range(9),
)
def test_empty_binary_generated_and_minified_files_are_left_out(raw):
    assert read_code("a.py", raw, NOW) is None


@pytest.mark.parametrize(
    "text",
    [
        'HEADER = """\n# Code generated by us. DO NOT EDIT.\n"""\n',
        "# Checks the ids that are generated by the database.\nrun()\n",
        '"""Writes the client, which is marked as generated."""\nrun()\n',
    ],
)
def test_speaking_of_generating_is_not_being_generated(text):
    assert read("a.py", text)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "".join(f"{' ' * n}if deep:\n{' ' * n} 'a'\n" for n in range(600))),
        ("a.java", "class Deep {\n" * 3_000 + "}\n" * 3_000),
        ("a.js", "deep = " + "(\n" * 5_000 + ")\n" * 5_000),
        ("a.js", "/* deep\n" * 100_000),
        ("a.py", "deep = 1\n" * 150_000),
    ],
    ids=range(5),
)
def test_deep_and_huge_files_are_read(path, text):
    assert "deep" in read(path, text)[0].text.lower()


@given(st.sampled_from(list(OUTLINES)), st.randoms(use_true_random=True))
def test_a_damaged_file_still_gives_exact_lines(path, chance):
    words = OUTLINES[path][0].split(" ")
    damaged = " ".join(word for word in words if chance.random() > 0.15)
    assert all(passage.text.strip() for passage in read(path, damaged))
