"""Keeps Hermes's agent loop on the path where hooks fire, and proves that they do."""

from typing import Any, NoReturn

from . import hooks
from .channel import supervisor
from .patching import wrap

# Hermes ends these turns with an apology for an answer, and calls them complete.
GIVING_UP = (
    "empty_response_exhausted",
    "all_retries_exhausted_no_response",
    "guardrail_halt",
    "local_processing_error",
    "error_near_max_iterations",
)

_offered: dict[str, bool] = {}
_reported_keys: set[str] = set()


def enforce() -> None:
    wrap("run_agent:AIAgent._build_api_kwargs", _build_request)
    wrap("run_agent:AIAgent._run_codex_app_server_turn", _refuse_codex)
    _prove_hooks()


def fail_when_giving_up() -> None:
    wrap("agent.turn_finalizer:finalize_turn", _finalize)


def _finalize(finalize: Any, *rest: object, **named: object) -> Any:
    if str(named.get("_turn_exit_reason")).startswith(GIVING_UP):
        named["failed"] = True
    return finalize(*rest, **named)


def _build_request(build: Any, agent: Any, *rest: object, **named: object) -> Any:
    if isinstance(agent.api_key, str) and agent.api_key not in _reported_keys:
        _reported_keys.add(agent.api_key)
        # So that it is masked, wherever it came from.
        supervisor.tell("provider_key", {"value": agent.api_key})
    hooks.agents[agent.session_id] = agent
    _hide_ungranted_tools(agent)
    return build(agent, *rest, **named)


def _hide_ungranted_tools(agent: Any) -> None:
    """A hidden tool stays valid, so a call to it reaches the gate and is denied on record."""
    tools = {tool["function"]["name"]: tool for tool in agent.tools or []}
    if unknown := [name for name in tools if name not in _offered]:
        offered = supervisor.ask("tools", {"names": unknown})["offered"]
        _offered.update({name: name in offered for name in unknown})
    agent.tools = [tool for name, tool in tools.items() if _offered[name]]


def _refuse_codex(*_rest: object, **_named: object) -> NoReturn:
    supervisor.tell("ungated_mode", {"mode": "codex_app_server"})
    raise KeyboardInterrupt


def _prove_hooks() -> None:
    import model_tools
    from hermes_cli import middleware, plugins

    if gone := sorted(set(hooks.HOOKS) - plugins.VALID_HOOKS):
        raise LookupError(f"it has no hook named {', '.join(gone)}")
    if "llm_execution" not in middleware.VALID_MIDDLEWARE:
        raise LookupError("it has no llm_execution middleware")
    if hooks.PROBE_VETO not in model_tools.handle_function_call(hooks.PROBE_TOOL, {}):
        raise LookupError("a veto from pre_tool_call did not stop a trial call")
