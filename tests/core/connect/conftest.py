import pytest

from tests.core.connect.user import User


@pytest.fixture
def user(tmp_path):
    return User(tmp_path)
