import pytest

from becki_core.model.secrets import blank_spoken_secrets

GONE = "[secret removed: password]"


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("The admin password is Marmalade 742. Thanks.", f"The admin password is {GONE}. Thanks."),
        (
            "The password for the staging box is 129x4",
            f"The password for the staging box is {GONE}",
        ),
        ("My PIN was 4 4 7 1, I think.", f"My PIN was {GONE}."),
    ],
)
def test_a_spoken_password_goes_with_the_rest_of_its_sentence(said, kept):
    assert blank_spoken_secrets(said) == kept == blank_spoken_secrets(kept)


@pytest.mark.parametrize(
    "said",
    [
        "The password is stored in Vault.",
        "The password is 12 characters long.",
        "What the password is, I do not know.",
        "The spin is Something else.",
    ],
)
def test_talk_about_passwords_stays(said):
    assert blank_spoken_secrets(said) == said
