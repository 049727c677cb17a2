"""Paths that `pathlib` fails on."""


def test_a_tilde_is_a_name_unless_it_is_a_users(becki, alice):
    becki.env |= {"BECKI_URL": alice.server.url, "BECKI_TOKEN": alice.token}
    becki.say("export", "~$vault.json")
    assert (becki.user_home / "~$vault.json").is_file()
    assert "Nothing new" in becki.say("import", "~$vault.json", "--background")


def test_a_loop_of_links_and_too_long_a_name_are_explained(becki, alice):
    becki.env |= {"BECKI_URL": alice.server.url, "BECKI_TOKEN": alice.token}
    (becki.user_home / "loop").symlink_to("loop")
    for path, cause in (("loop", "is not a folder"), ("a" * 300, "cannot be used")):
        done = becki.run("projects", "add", path)
        assert (done.returncode, cause in " ".join(done.stderr.split())) == (1, True)
