"""What a request for an MCP prompt returns, from the server and the proxy alike."""

from functools import cache
from typing import Any

from becki_core.model.own_output import RULES, marked
from becki_core.model.skills import shipped_skills


def prompt_result(description: str, text: str) -> dict[str, Any]:
    message = {"role": "user", "content": {"type": "text", "text": text}}
    return {"description": description, "messages": [message]}


@cache
def skill_prompts() -> dict[str, dict[str, Any]]:
    """Marked, or a skill's example would be stored as something that the user had said."""
    return {
        skill.name: prompt_result(skill.description, marked(RULES, skill.body))
        for skill in shipped_skills()
    }
