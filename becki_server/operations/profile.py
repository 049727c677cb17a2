"""Telling Becki who the user is."""

from pydantic import Field
from typing_extensions import TypedDict

from becki_server.accounts.caller import Scope
from becki_server.accounts.users import describe_user
from becki_server.operations.arguments import Arguments, Name
from becki_server.operations.call import Call
from becki_server.operations.operation import Operation, Place


class ProfileArguments(Arguments):
    names: list[Name] = Field(default_factory=list, max_length=50)
    emails: list[Name] = Field(default_factory=list, max_length=50)
    time_zone: Name = Field("", description="For example Europe/Berlin.")


class Profile(TypedDict):
    user: str
    names: list[str]
    emails: list[str]
    time_zone: str


def describe(call: Call, arguments: ProfileArguments) -> Profile:
    with call.services.database.service() as connection:
        user = describe_user(
            connection, call.caller.user, arguments.names, arguments.emails, arguments.time_zone
        )
    return Profile(user=user.login, names=user.names, emails=user.emails, time_zone=user.zone.key)


PROFILE = Operation(
    name="profile",
    title="Describe the user",
    description="Add names and addresses that the user signs with, and set their time zone.",
    arguments=ProfileArguments,
    reply=Profile,
    scope=Scope.WRITE,
    perform=describe,
    place=Place.ACCOUNT,
)
