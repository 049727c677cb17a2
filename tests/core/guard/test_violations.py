"""Each case is checked twice: on whole files as the command has them, and on git's diff of them."""

import difflib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from becki_core.model.errors import InvalidInputError
from becki_core.model.guard.changes import Change, Piece
from becki_core.model.guard.diffs import read_diff
from becki_core.model.guard.outline import outline
from becki_core.model.guard.rule_file import read_rules
from becki_core.model.guard.violations import find_violations
from becki_core.model.rules import Rules


def rules(**rule):
    return read_rules(json.dumps({"version": 1, "rules": [{"id": "r", "why": "Why.", **rule}]}))


def whole(path, before, after, old_path=None):
    old = None if before is None else old_path or path
    return Change(old, None if after is None else path, [Piece(before or "")], [Piece(after or "")])


def lines_broken(rule, path, before, after):
    names = ("/dev/null" if before is None else f"a/{path}", f"b/{path}")
    sides = ((before or "").splitlines(), after.splitlines())
    diff = "\n".join(difflib.unified_diff(*sides, *names, lineterm=""))
    found = find_violations(rule, [whole(path, before, after)])
    assert find_violations(rule, read_diff(diff)) == found
    return [own["line"] for own in found]


@pytest.mark.parametrize(
    ("path", "banned", "code"),
    [
        ("a.py", "requests", "import os, requests as r"),
        ("a.py", "requests", "from requests.adapters import HTTPAdapter"),
        ("a.py", "os.path", "from os import (\n    sep,  # why\n    path,\n)"),
        ("a.py", "requests", "try: import requests"),
        ("a.py", "requests", "m = importlib.import_module('requests')"),
        ("src/shop/web/a.py", "shop.legacy", "from ..legacy import prices"),
        ("src/shop/a.py", "shop.legacy", "from . import legacy"),
        ("a.ts", "lodash", "import { map } from 'lodash/fp';"),
        ("a.tsx", "@aws-sdk/*", 'export * from "@aws-sdk/client-s3"'),
        ("a.js", "fs", "const q = /['`]/, fs = require('node:fs');"),
        ("a.mjs", "moment", "const m = await import(`moment`);"),
        ("src/ui/a.js", "src/legacy", "import '../legacy/prices.js'"),
        ("a.go", "github.com/pkg/errors", 'import (e "github.com/pkg/errors")'),
        ("src/a.rs", "std::sync::Mutex", "pub use std::{fmt, sync::{self, Mutex as M}};"),
        ("src/a.rs", "async-std", "fn f<'a>(x: &'a str) { async_std::task::spawn(x); }"),
        ("A.java", "org.joda", "import static org.joda.time.DateTime.now;"),
        ("A.java", "org.joda.*", "import org.joda.*;"),
        ("a.kt", "java.util.Date", "import java.util.Date as D"),
        ("a.rb", "net/http", "require 'net/http'"),
        ("a.cpp", "boost", "#  include <boost/asio.hpp>"),
        ("A.cs", "Newtonsoft", "global using J = Newtonsoft.Json;"),
    ],
)
def test_a_forbidden_import_is_found_and_an_old_one_is_not(path, banned, code):
    rule = rules(forbid_imports=banned)
    assert lines_broken(rule, path, "x\n", f"x\n{code}\n") == [2]
    assert lines_broken(rule, path, f"{code}\nx\n", f"x\ny\n    {code}\n") == []


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.py", "# import banned\nx = 'import banned'\n'''\nimport banned\n'''"),
        ("a.py", "import banned_not\nfrom .banned import x\nfrom mine import banned"),
        ("a.js", "// import 'banned'\n/*\nrequire('banned')\n*/ x = `\nimport 'banned'`"),
        ("a.js", "import './banned'; Array.from('banned'); x.require('banned')"),
        ("a.go", 'var x = `\nimport "banned"\n`'),
        ("a.rs", '/// use banned::X;\nlet x = r#"\nuse banned::X; " banned::y"#;'),
        ("a.rb", "x = <<~TEXT\n  require 'banned'\nTEXT\n=begin\nrequire 'banned'\n=end"),
        ("a.rb", "x = <<~V1\n  require 'banned'\nV1\ny = <<-E\n  require 'banned'\nE"),
        ("a.rs", "use std::banned;\nlet x = banned::now();"),
        ("a.md", "import banned"),
    ],
)
def test_comments_strings_and_lookalikes_import_nothing(path, code):
    assert lines_broken(rules(forbid_imports="banned"), path, "x\n", f"x\n{code}\n") == []


def test_a_hunk_that_begins_inside_a_docstring_is_read_so():
    before = 'def f():\n    """One.\n' + "    More.\n" * 9 + '    """\n    pass\n'
    after = before.replace('    """\n    pass', '    import banned\n    """\n    import banned.x')
    assert lines_broken(rules(forbid_imports="banned"), "a.py", before, after) == [14]


def test_reformatting_or_naming_one_more_member_is_no_new_import():
    before, after = "from banned import a\n", "from banned import (\n    a,\n    b,\n)\n"
    assert lines_broken(rules(forbid_imports="banned"), "a.py", before, after) == []


@pytest.mark.parametrize(("place", "lines"), [(".", [1]), ("./src/", [1]), ("./db", [])])
def test_a_pattern_may_start_with_a_dot_for_the_top(place, lines):
    rule = rules(forbid_imports="banned", **{"in": place})
    assert lines_broken(rule, "src/db/a.py", None, "import banned") == lines


def test_an_import_may_move_among_covered_files_but_not_into_them():
    rule, code = rules(forbid_imports="banned", **{"except": "scripts/"}), "import banned\n"

    def broken(*changes):
        return [own["path"] for own in find_violations(rule, changes)]

    assert broken(whole("a.py", code, ""), whole("b.py", None, code)) == []
    assert broken(whole("b.py", code, code, old_path="a.py")) == []
    assert broken(whole("b.py", code, code, old_path="scripts/a.py")) == ["b.py"]
    assert broken(whole("a.py", code, ""), *(whole(f"{n}.py", "", code) for n in "bc")) == ["c.py"]


@pytest.mark.parametrize(
    ("path", "code", "is_broken"),
    [
        ("src/shop/db/a.py", "from shop.http import views", True),
        ("src/shop/db/a.py", "from shop import http", True),
        ("src/shop/db/a.py", "from ..http.views import x", True),
        ("src/shop/db/a.py", "import http.client", False),
        ("src/shop/http/a.py", "from shop.db import x", False),
        ("src/shop/other.py", "from shop.http import x", False),
        ("src/shop/db/a.ts", "import x from '../http'", True),
        ("src/shop/db/a.ts", "import x from '@/shop/http/views'", True),
        ("src/shop/db/a.ts", "import x from 'http'", False),
        ("src/shop/db/a.rs", "use crate::shop::http::Views;", True),
        ("src/shop/db/mod.rs", "use super::http;", True),
        ("src/shop/db/a.go", 'import "example.com/x/src/shop/http"', True),
        ("src/shop/db/a.go", 'import "net/http"', False),
        ("src/shop/db/A.java", "import shop.http.Views;", True),
        ("src/shop/db/a.rb", "require_relative '../http/views'", True),
        ("src/shop/db/a.c", '#include "shop/http/views.h"', True),
    ],
)
def test_no_layer_imports_one_above_it(path, code, is_broken):
    rule = rules(layers=["src/shop/http", "src/shop/db/"])
    assert lines_broken(rule, path, None, code) == [1] * is_broken


POM = "<dependency>\n<groupId>org.x</groupId><artifactId>%s</artifactId><version>1</version>\n"


@pytest.mark.parametrize(
    ("path", "banned", "start", "line", "end"),
    [
        ("requirements-dev.txt", "Big.Lib", "", "big_lib[x]>=1 ; os_name == 'nt'  # why", ""),
        ("requirements.txt", "big", "", "big\t# 1 reason", ""),
        ("requirements/base.in", "big-lib", "", "-e git+https://x.example/1#egg=big-lib", ""),
        ("pyproject.toml", "big-lib", "[project]\ndependencies = [", '  "Big_Lib>=1",', "]"),
        ("pyproject.toml", "big-lib", "[dependency-groups]", "dev = ['a', 'big-lib==1']", ""),
        ("pyproject.toml", "big-lib", "[tool.poetry.dependencies]", 'big-lib = "^1"', ""),
        ("setup.cfg", "big-lib", "[options]\ninstall_requires =", "  big-lib>=1", ""),
        ("setup.py", "big-lib", "setup(install_requires=[", "  'big-lib>=1',", "])"),
        ("web/package.json", "@big/*", '{"devDependencies": {', '  "@big/lib": "^1"', "}}"),
        ("package.json", "big", '{"dependencies": {', '  "small": "npm:big@1"', "}}"),
        ("composer.json", "big/lib", '{"require": {', '  "Big/Lib": "^1"', "}}"),
        ("Cargo.toml", "big-lib", "[dependencies]", 'big_lib = { version = "1" }', ""),
        ("Cargo.toml", "big", "[dev-dependencies]", 'x = { package = "big", version = "1" }', ""),
        ("Cargo.toml", "big", "", "[target.'cfg(unix)'.dependencies.big] # 1", 'version = "3"'),
        ("go.mod", "github.com/big/lib", "require (", "\tgithub.com/big/lib/v3 v3.1.0", ")"),
        ("Gemfile", "big", "", "gem 'big', '~> 1'", ""),
        ("build.gradle.kts", "org.x:big", "dependencies {", '  api("org.x:big:1")', "}"),
        ("a.csproj", "big", "", '<PackageReference Version="1" Include="Big" />', ""),
        ("pom.xml", "big", "<dependency>", POM.split("\n")[1] % "big", "</dependency>"),
    ],
)
def test_a_dependency_is_found_and_its_new_version_is_not(path, banned, start, line, end):
    rule, added = rules(forbid_dependencies=banned), f"{start}\n{line}\n{end}\n"
    assert lines_broken(rule, path, f"{start}\n{end}\n", added) == [start.count("\n") + 2]
    assert lines_broken(rule, path, added, added.replace("1", "2")) == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("pyproject.toml", '[project]\nname = "big"\nkeywords = ["big"]\n# "big>=1"'),
        ("package.json", '{"name": "big", "scripts": {"big": "1"}}'),
        ("Cargo.toml", '[features]\nbig = []\n[dependencies.a]\nbig = "1"'),
        ("go.mod", "require big v1.0.0 // indirect\nreplace (\n\tbig v1.0.0\n)"),
        ("requirements.txt", "# big\n-r big\nbigger"),
        ("pom.xml", f"<!-- {POM % 'big'} -->"),
    ],
)
def test_a_mere_mention_is_no_dependency(path, text):
    assert lines_broken(rules(forbid_dependencies="big"), path, None, text) == []


def test_a_retracted_version_is_no_dependency():
    assert lines_broken(rules(forbid_dependencies="*"), "go.mod", None, "retract v1.0.0") == []


def test_only_a_file_that_comes_to_a_forbidden_path_breaks_the_rule():
    changes = [
        whole("new.dump", None, ""),
        whole("edited.dump", "a", "b"),
        whole("gone.dump", "a", None),
        whole("renamed.dump", "a", "a", old_path="old.dump"),
        whole("moved.dump", "a", "a", old_path="moved.txt"),
    ]
    found = find_violations(rules(forbid_paths="*.dump"), changes)
    assert [own["path"] for own in found] == ["moved.dump", "new.dump"]


@pytest.mark.parametrize(
    "setting",
    ["core.quotePath=true", "diff.noprefix=true", "diff.mnemonicPrefix=true", "color.ui=always"],
)
def test_gits_own_diffs_are_read_under_any_setting(repository, setting):
    go = "import (\n" + "".join(f'\t"p{number}"\n' for number in range(9)) + ")\n"
    repository.write("One", {"a/m.go": go, "old name.py": "import banned\n", "x.sql": "-- a\n"})
    added = {"a/m.go": go.replace(")", '\t"banned"\n)'), 'b/é "q".py': "import banned"}
    moved = {"old name.py": None, "new name.py": "import banned\n"}
    repository.write("Two", {**added, **moved, "x.sql": "++ b\n", "a b.bin": "\0"})
    changes = read_diff(repository.git("-c", setting, "diff", "HEAD^"))
    assert {own.path for own in changes} == {*added, "new name.py", "x.sql", "a b.bin"}
    found = find_violations(rules(forbid_imports="banned"), changes)
    assert [(own["path"], own["line"]) for own in found] == [("a/m.go", 11), ('b/é "q".py', 1)]


def test_what_is_no_diff_is_refused_and_nothing_is_no_change():
    assert read_diff("\n") == []
    with pytest.raises(InvalidInputError, match="not a unified diff"):
        read_diff("import banned")


_BITS = ["import ", "from ", "use ", "a", ".", "::", "{", "}", "(", "[", "]", '"', "'", '"""', "/*"]
_PATHS = "a/a.py a/a.rs a/a.go a/a.js a/a.rb Cargo.toml pyproject.toml package.json go.mod pom.xml"


@given(st.lists(st.sampled_from([*_BITS, "*/", "\n", "=", ",", " ", "dependencies"])).map("".join))
def test_any_text_is_read_and_brings_nothing_new_to_itself(text):
    every = [*rules(forbid_imports="*"), *rules(forbid_dependencies="*"), *rules(layers=["b", "a"])]
    pieces = [Piece(text, 9, is_whole=False)]
    changes = [Change(path, path, pieces, pieces) for path in _PATHS.split()]
    assert find_violations(every, changes) == []
    assert not any(outline(changes, Rules())[1:])
