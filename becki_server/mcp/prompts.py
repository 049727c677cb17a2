"""MCP prompts: `continue`, and each skill for the tools that cannot load skills from a folder."""

from functools import cache

from mcp_types import GetPromptResult, Prompt, PromptArgument

from becki_core.model.errors import NotFoundError
from becki_core.model.prompts import prompt_result, skill_prompts
from becki_core.model.skills import shipped_skills
from becki_server.accounts.caller import Caller
from becki_server.api.requests import perform
from becki_server.operations.arguments import quoted
from becki_server.operations.call import Services
from becki_server.operations.recalling.prompts import CONTINUE


@cache
def all_prompts() -> list[Prompt]:
    arguments = [
        PromptArgument(name=name, description=field.description, required=False)
        for name, field in CONTINUE.arguments.model_fields.items()
    ]
    return [
        Prompt(name=CONTINUE.name, description=CONTINUE.description, arguments=arguments),
        *(Prompt(name=skill.name, description=skill.description) for skill in shipped_skills()),
    ]


async def get_prompt(
    services: Services, caller: Caller, name: str, arguments: dict[str, str]
) -> GetPromptResult:
    if name in skill_prompts():
        return GetPromptResult.model_validate(skill_prompts()[name])
    if name != CONTINUE.name:
        known = ", ".join(prompt.name for prompt in all_prompts())
        raise NotFoundError(f"There is no prompt {quoted(name)}.", f"Use one of: {known}.")
    reply = await perform(CONTINUE, services, caller, arguments)
    return GetPromptResult.model_validate(prompt_result(CONTINUE.description, reply["text"]))
