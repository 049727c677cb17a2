"""What the page's keys change, and then leave to the agent."""

from becki_core.agent import projects
from becki_core.agent.folders import all_folders
from becki_core.client.api import Api


def add(api: Api, meant: projects.Meant) -> None:
    projects.add(api, meant)
    projects.hand_to_agent(api)


def switch(api: Api, name: str) -> None:
    projects.switch(api, name, on=projects.is_off(api.known_rules(), name))
    projects.hand_to_agent(api)


def sync(api: Api, path: str | None = None) -> None:
    for folder in all_folders(api.home):
        if path in (None, str(folder.path)):
            projects.read_afresh(api.home, folder)
    projects.hand_to_agent(api)


def share_code(api: Api, name: str, *, on: bool) -> None:
    projects.share_code(api, name, on=on)
    projects.hand_to_agent(api)
