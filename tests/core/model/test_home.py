from concurrent.futures import ThreadPoolExecutor

from becki_core.model.home import write_private


def test_threads_may_replace_one_file_at_once(tmp_path):
    path, texts = tmp_path / "rules.json", [letter * 10_000 for letter in "abcd"]

    def write_and_read(text):
        write_private(path, text)
        return path.read_text()

    with ThreadPoolExecutor(len(texts)) as pool:
        assert set(pool.map(write_and_read, texts * 50)) <= set(texts)
    assert [*tmp_path.iterdir()] == [path]
