"""Shows the model only the tools that could be allowed. A call of any other is still judged."""

from typing import Any

from . import seams
from .channel import supervisor

Tool = dict[str, Any]

_is_offered: dict[str, bool] = {}


def follow_grant() -> None:
    # A finished request is too late: it has each provider's names, and the provider's own search.
    seams.wrap("build_request", _build)


def _build(build: Any, agent: Any, *rest: object, **named: Any) -> Any:
    if named.get("tools_for_api"):
        named["tools_for_api"] = _offered(named["tools_for_api"])
    # Only for now, since Hermes stores its list with a conversation that may resume with more.
    every = agent.tools
    agent.tools = offered = _offered(every or [])
    try:
        return build(agent, *rest, **named)
    finally:
        if agent.tools is offered:
            agent.tools = every


def _offered(tools: list[Tool]) -> list[Tool]:
    names = [tool["function"]["name"] for tool in tools]
    if unknown := [name for name in names if name not in _is_offered]:
        offered = supervisor.ask("tools", {"names": unknown})["offered"]
        _is_offered.update({name: name in offered for name in unknown})
    return [tool for tool in tools if _is_offered[tool["function"]["name"]]]
