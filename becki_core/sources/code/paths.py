"""Which of a repository's files are its own code, going by their paths."""

import fnmatch
import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _globs(text: str) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, text.split())))


_PROGRAMS = _words("""
    ada adb ads applescript asm astro awk bash bat bats c cc cjs cl clj cljc cljs cmd cob coffee
    cpp cr cs cts cu cuh cxx d dart el elm erl ex exs f f03 f90 f95 fish fs fsi fsx gd gleam glsl
    go groovy h hh hlsl hpp hrl hs hx hxx ino java jl js jsx ksh kt kts lean lisp lua m metal mjs
    ml mli mm mts nim nu odin pas php pl pm ps1 psm1 purs pxd py pyi pyw pyx r rake rb res rkt rs
    s scala scm sh sol sv svelte swift tcl ts tsx v vb vhd vhdl vim vue wgsl zig zsh
    avsc capnp ddl gql graphql graphqls prisma proto psql sql thrift
    css less pcss sass scss styl tcss
    cshtml eex ejs erb gohtml haml handlebars hbs heex htm html j2 jinja jinja2 jsp liquid mako
    mustache njk pug razor slim tmpl tpl twig xaml xsl xslt
    bazel bicep bzl cabal cmake csproj cue dockerfile feature fsproj gemspec gradle hcl jsonnet
    just m4 mk nix podspec rego sbt tf
""")
# These hold data as often as settings.
_SETTINGS = _words("cfg conf ini json json5 jsonc properties service toml xml yaml yml")
_NAMED = _globs("""
    brewfile caddyfile cmakelists.txt configure.ac containerfile dockerfile gemfile gnumakefile
    go.mod go.work jenkinsfile justfile makefile makefile.am meson.build pipfile podfile procfile
    rakefile requirements*.txt tiltfile vagrantfile .babelrc .editorconfig .eslintrc .prettierrc
""")
# Bazel's. In lower case they are anything.
_CAPITALISED = _words("BUILD WORKSPACE")
# Most JSON and XML is data, so only what is named like settings counts.
_MOSTLY_DATA = _words("json xml")
_NAMED_LIKE_SETTINGS = _globs("""
    *config* *settings* *manifest.* *schema.json .*rc.json app.json biome.json build.xml
    composer.json deno.json devcontainer.json package.json pom.xml project.json turbo.json
""")
_LEFT_OUT = _globs("""
    *-lock.json *-lock.yaml *-lock.yml *.lock.* npm-shrinkwrap.json .pnp.*
    .env .env.* *.env
    *.min.* *-min.js *-min.css *.bundle.js *-bundle.js *.bundle.css *.chunk.js *.chunk.css
    *_pb2.py *_pb2.pyi *_pb2_grpc.py *.pb.* *_pb.js *_pb.ts *_pb.d.ts *_pb.rb *.generated.*
    *_generated.go *_generated.h *_generated.rs zz_generated* *.gen.* *_gen.go *.g.dart *.g.cs
    *.freezed.dart *.designer.cs *.snap.* *.golden.* dump.sql *[-_.]dump.sql
""")
_SECRET_SETTINGS = _globs("*secret* *credential* *keystore* *service?account* key.* keys.*")
_FOREIGN_FOLDERS = _words("""
    vendor vendors vendored _vendor third_party third-party thirdparty 3rdparty node_modules
    bower_components jspm_packages site-packages .venv venv .tox .yarn .git .terraform __pycache__
    dist _build .next .nuxt .svelte-kit generated __generated__ htmlcov __snapshots__ testdata
""")
# Deeper down, these are as likely to be packages of that name.
_OUTPUT_FOLDERS = _words("build out target coverage Pods")
_DATA_FOLDERS = _words("""
    fixture fixtures __fixtures__ cassettes snapshots data datasets dumps golden test_data
    test-data locale locales i18n translations
""")
_SCRIPT_FOLDERS = _words("bin ci script scripts hooks .githooks .husky .ci")


def is_code(path: str) -> bool:
    """`path` is relative to the repository, with `/` between its parts."""
    *folders, name = path.lower().split("/")
    top = path.partition("/")[0] if folders else ""
    if top in _OUTPUT_FOLDERS or not _FOREIGN_FOLDERS.isdisjoint(folders) or _LEFT_OUT.match(name):
        return False
    if _NAMED.match(name) or path.rpartition("/")[2] in _CAPITALISED:
        return True
    stem, dot, extension = name.rpartition(".")
    if not dot:
        # Scripts often have no extension. Nor has a README.
        in_scripts = bool(folders) and folders[-1] in _SCRIPT_FOLDERS
        return in_scripts and not path.rpartition("/")[2].isupper()
    is_among_data = not _DATA_FOLDERS.isdisjoint(folders)
    if extension in _SETTINGS:
        is_data = extension in _MOSTLY_DATA and not _NAMED_LIKE_SETTINGS.match(name)
        return not (is_data or is_among_data or _SECRET_SETTINGS.match(name))
    if extension in ("sql", "html", "htm") and is_among_data:
        return False
    return extension in _PROGRAMS or (stem == "dockerfile" and extension != "md")
