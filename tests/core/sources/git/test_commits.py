import pytest

from becki_core.model.errors import InvalidInputError
from becki_core.sources.git.commits import read_commits, walk
from becki_core.sources.git.process import Git


def read(repository):
    with Git(repository.path) as git:
        return [commit.source for commit in read_commits(git, list(walk(git, ["HEAD"])))]


def test_a_commit_has_its_date_author_and_paths(repository):
    first = repository.commit("Start", file="a.txt")
    (repository.path / ".mailmap").write_text("Ana Ames <ana@example.com> <old@example.com>")
    second = repository.commit(
        "Add a menu\n\nWith prices.",
        date="2023-05-08T09:00:00+02:00",
        author="ana <old@example.com>",
        file='src/café "menu".txt',
    )
    newest, oldest = read(repository)
    assert (newest.ref, oldest.ref, oldest.paths) == (second, first, ["a.txt"])
    assert newest.occurred_at.isoformat() == "2023-05-08T07:00:00+00:00"
    assert (newest.author, newest.author_email) == ("Ana Ames", "ana@example.com")
    assert (newest.title, newest.passages[0].text) == ("Add a menu", "Add a menu\n\nWith prices.")
    assert newest.paths == [".mailmap", 'src/café "menu".txt']


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("Café à la carte".encode("latin-1"), "Café à la carte"),
        ("\ufeffOne\r\n\r\nTwo\r\n".encode(), "One\n\nTwo"),
        (b"", "(no message)"),
        (b"a\0b", "ab"),
        (b"%H %x00 \x1b[2J", "%H %x00 \x1b[2J"),
    ],
)
def test_any_message_is_read(repository, raw, text):
    repository.import_commits([b"Before", raw, b"After"])
    assert [source.passages[0].text for source in read(repository)] == ["After", text, "Before"]


def test_a_message_in_a_declared_encoding_is_converted(repository):
    repository.git(
        "-c",
        "i18n.commitEncoding=EUC-JP",
        "commit",
        "--allow-empty",
        "-F-",
        stdin="為替".encode("euc-jp"),
    )
    assert read(repository)[0].title == "為替"


def test_a_damaged_repository_is_explained(repository):
    repository.commit("Start")
    (repository.path / ".git/HEAD").write_text("nonsense")
    with pytest.raises(InvalidInputError, match="git cannot read"):
        read(repository)


def test_the_repositorys_settings_change_nothing_and_run_nothing(repository):
    repository.commit("Start", file="sub/a.txt")
    expected = read(repository)
    trap = f"touch {repository.path}/ran; true"
    settings = {
        "core.fsmonitor": trap,
        "core.pager": trap,
        "diff.external": trap,
        "color.ui": "always",
    }
    for name, value in (settings | {"log.showRoot": "false", "log.decorate": "full"}).items():
        repository.git("config", name, value)
    assert read(repository) == expected
    assert not (repository.path / "ran").exists()
