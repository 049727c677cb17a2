import pytest

from becki_core.model.projects import ProjectIdentity
from becki_core.model.remotes import normalise_remote
from becki_core.sources.repositories import (
    identify,
    workplace_at,
)
from tests.rig.repository import Repository


@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/Acme/Shop.git",
        "https://dev:p@ss@example.com:8443/acme/shop/",
        "git@example.com:acme/shop.git",
        "ssh://git@example.com:22/acme/shop",
    ],
)
def test_a_remote_is_the_same_however_it_is_reached(url):
    assert normalise_remote(url) == "example.com/acme/shop"


@pytest.mark.parametrize("url", ["", "/srv/shop.git", "../shop", "file:///srv/shop", "C:/shop"])
def test_a_local_path_is_no_remote(url):
    assert normalise_remote(url) is None


def test_a_worktree_and_a_subfolder_have_their_repositorys_identity(repository, tmp_path):
    root = repository.commit("Start", file="src/a.py")
    repository.git("worktree", "add", "-q", "-b", "feat/x", tmp_path / "elsewhere")
    expected = ProjectIdentity("shop", None, root)
    for folder in (tmp_path / "elsewhere", repository.path / "src"):
        assert workplace_at(folder).project == expected
    assert workplace_at(tmp_path) is None


def test_a_shallow_clone_takes_its_root_from_a_local_origin_or_claims_none(repository, tmp_path):
    root, _ = repository.commit("One"), repository.commit("Two")
    copy = repository.clone(tmp_path / "my copy", "--depth=1")
    assert identify(copy.path).root == root
    copy.git("remote", "set-url", "origin", "https://example.com/acme/shop")
    assert identify(copy.path).root is None


def test_absolute_paths_become_the_repositorys_own(repository):
    localise, inside = workplace_at(repository.path).localise, str(repository.path / "src/a.py")
    assert localise({"paths": inside, "query": inside}) == {"paths": "src/a.py", "query": inside}
    assert localise({"paths": [inside, "b.py", "/etc/hosts"]})["paths"] == [
        "src/a.py",
        "b.py",
        "/etc/hosts",
    ]


def test_a_git_hooks_variables_do_not_redirect_it(repository, tmp_path, monkeypatch):
    other = Repository(tmp_path / "other")
    monkeypatch.setenv("GIT_DIR", str(other.path / ".git"))
    assert identify(repository.path).name == "shop"


def test_an_identity_survives_its_header():
    identity = ProjectIdentity("café; a=b", "example.com/a b", "3b18")
    assert identity.to_header().isascii()
    assert ProjectIdentity.from_header(identity.to_header()) == identity
