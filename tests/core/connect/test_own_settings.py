import codecs
from concurrent.futures import ThreadPoolExecutor

import pytest

from becki_core.connect.own_settings import overriding_variable, save_setting
from becki_core.model.errors import InvalidInputError
from becki_core.model.settings import Settings

WRITTEN = """\
# Café's settings
Speech_Model = 'tiny'  # quick enough
port = 8765

[later]
theme = "of a table"
"""


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(tmp_path / "my home"))
    settings = Settings.load()
    settings.home.create()
    return settings


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_nothing_but_the_setting_changes(settings, mark, encoding, newline):
    def saved(text):
        return mark + text.replace("\n", newline).encode(encoding)

    config = settings.home.config
    config.write_bytes(saved(WRITTEN))
    save_setting(settings, "speech_model", "small")
    save_setting(settings, "theme", "light")
    changed = WRITTEN.replace("'tiny'", '"small"')
    assert config.read_bytes() == saved(f'theme = "light"\n{changed}')
    for read in (settings, Settings.load()):
        assert (read.get("theme"), read.get("speech_model")) == ("light", "small")
    save_setting(settings, "theme", None)
    assert config.read_bytes() == saved(changed)
    assert settings.get("theme") is None


@pytest.mark.parametrize("value", ['C:\\my "models"\\日本 🙂', "a\nport = 1", "# no comment"])
def test_any_value_comes_back_from_a_private_file(settings, value):
    for _ in ("added", "replaced"):
        save_setting(settings, "speech_model", value := f"{value}.")
        read = Settings.load()
        assert (read.get("speech_model"), read.get("port")) == (value, None)
    assert settings.home.config.stat().st_mode & 0o077 == 0


def test_each_spelling_of_a_name_is_changed_through_a_link(settings, tmp_path):
    kept = tmp_path / "dotfiles.toml"
    kept.write_text("theme = 'dark'\nTHEME = 'dark'")
    settings.home.config.symlink_to(kept)
    save_setting(settings, "theme", "light")
    assert kept.read_text() == 'theme = "light"\nTHEME = "light"'
    save_setting(settings, "theme", None)
    assert kept.read_text() == ""


@pytest.mark.parametrize(
    ("written", "mode", "reason"),
    [("theme = \n", 0o600, "fault on line 1"), ("port = 1\n", 0o400, "read-only")],
)
def test_a_file_that_cannot_be_changed_is_left_alone(settings, written, mode, reason):
    settings.home.config.write_text(written)
    settings.home.config.chmod(mode)
    with pytest.raises(InvalidInputError, match=reason):
        save_setting(settings, "theme", "light")
    assert (settings.home.config.read_text(), settings.get("theme")) == (written, None)


def test_a_variable_goes_on_overriding(settings, monkeypatch):
    monkeypatch.setenv("BECKI_THEME", "dark")
    settings = Settings.load()
    save_setting(settings, "theme", "light")
    assert (overriding_variable("theme"), settings.get("theme")) == ("BECKI_THEME", "dark")
    monkeypatch.delenv("BECKI_THEME")
    assert (overriding_variable("theme"), Settings.load().get("theme")) == (None, "light")


def test_settings_that_are_saved_at_once_are_all_kept(settings):
    names = ["theme", "speech_model", "speech_language", "detect_calls"]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda name: save_setting(settings, name, "x"), names))
    assert [Settings.load().get(name) for name in names] == ["x"] * 4
