import pytest

from becki_core.model.errors import NotFoundError
from becki_core.sources.git.blame import blame_line


def test_a_shallow_clones_oldest_commit_is_blamed_for_nothing(repository, tmp_path):
    repository.write("Start", {"a.txt": "old\n"})
    repository.write("Something else", {"b.txt": "other\n"})
    newest = repository.write("Add a line", {"a.txt": "old\nnew\n"})
    copy = repository.clone(tmp_path / "copy", "--depth=2")
    assert blame_line(copy.path / "a.txt", 2).commits == [newest]
    with pytest.raises(NotFoundError, match="unshallow"):
        blame_line(copy.path / "a.txt", 1)
