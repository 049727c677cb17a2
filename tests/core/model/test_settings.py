from pathlib import Path

import pytest

from becki_core.model.errors import InvalidInputError
from becki_core.model.setting_list import NAMES, SETTINGS
from becki_core.model.settings import Settings
from becki_server.configuration import Configuration


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.setenv("BECKI_HOME", str(tmp_path))
    return tmp_path / "config.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_variable_overrides_the_file(config, monkeypatch, encoding):
    config.write_bytes('port = 9000\r\nurl = "https://one.example"\r\n'.encode(encoding))
    monkeypatch.setenv("BECKI_URL", "https://two.example")
    settings = Settings.load()
    assert (settings.get("port"), settings.get("url")) == ("9000", "https://two.example")


def test_a_relative_cache_is_taken_from_where_it_was_written(config, monkeypatch):
    config.write_text('cache = "downloads"', encoding="utf-8")
    monkeypatch.setenv("BECKI_CACHE", "here")
    assert Settings.load().cache == Path.cwd() / "here"
    monkeypatch.delenv("BECKI_CACHE")
    assert Settings.load().cache == config.parent / "downloads"


def test_a_broken_file_is_named_with_its_line(config):
    config.write_text("port = 1\nurl = \n", encoding="utf-8")
    with pytest.raises(InvalidInputError, match=r"config.toml.*line 2"):
        Settings.load()


def test_a_misspelt_name_is_noticed_and_no_real_one_is(config):
    config.write_text('prot = 1\ntrusted_proxies = ["10.0.0.1", "10.0.0.2"]', encoding="utf-8")
    settings = Settings.load()
    assert (settings.unknown_names(), settings.get("trusted_proxies")) == (
        ["prot"],
        "10.0.0.1,10.0.0.2",
    )
    assert set(Configuration.model_fields) - NAMES == {"is_local"}


def test_the_servers_defaults_are_those_that_the_reference_gives():
    listed = {name: own.default for group in SETTINGS.values() for name, own in group.items()}
    written = {name: own.strip("`") for name, own in listed.items() if own.startswith("`")}
    default, given = (Configuration(public_url="http://localhost", **own) for own in ({}, written))
    # An address that is written out is read as a network.
    assert [own.partition("/")[0] for own in given.trusted_proxies] == default.trusted_proxies
    assert {name for name, value in default if value != getattr(given, name)} == {"trusted_proxies"}
    assert {name for name, value in default if value} - written.keys() == {"public_url"}


def test_a_number_too_long_to_write_out_is_a_fault_of_the_file(config):
    config.write_text(f"port = 0x{'f' * 5_000}", encoding="utf-8")
    with pytest.raises(InvalidInputError, match=r"config.toml cannot be read"):
        Settings.load()
