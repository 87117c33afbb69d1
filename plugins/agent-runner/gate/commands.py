"""Holds the agent's commands to the environment that the supervisor listed, on every route."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .channel import supervisor
from .patching import wrap

Environment = dict[str, str]

# Credentials that come with a scope confirmed in a chat, for as long as each call lasts.
loans: dict[object, list[str]] = {}


@dataclass
class CommandEnvironment:
    # Passed where Hermes would pass them.
    allowed: list[str]
    # Passed even where Hermes would strip them.
    granted: list[str]
    # Harmless settings, passed once a skill declares that it needs them.
    on_request: list[str]
    # Secrets that a shell profile may export again, and that a skill's inline shell inherits.
    unset: list[str]

    def enforce(self) -> None:
        for target in (
            "tools.environments.local:_make_run_env",
            "tools.environments.local:_sanitize_subprocess_env",
            "tools.process_registry:_sanitize_subprocess_env",
            "tools.code_execution_tool:_scrub_child_env",
        ):
            wrap(target, self._filter)
        wrap("tools.environments.local:LocalEnvironment._run_bash", self._run_in_foreground)
        wrap("tools.environments.base:BaseEnvironment._wrap_command", _return_loans)
        wrap("tools.process_registry:ProcessRegistry.spawn_local", self._run_in_background)
        wrap("agent.skill_preprocessing:run_inline_shell", self._run_inline)
        wrap("tools.skills_tool:_is_env_var_persisted", self._is_available)
        wrap("tools.skills_tool:_capture_required_environment_variables", _report_missing)

    def _filter(self, build: Callable[..., Environment], *rest: Any, **named: Any) -> Environment:
        built = build(*rest, **named)
        return {
            **{name: built[name] for name in self.allowed if name in built},
            **{name: os.environ[name] for name in (*self.granted, *_lent()) if name in os.environ},
        }

    def _unsetting(self, command: str) -> str:
        names = sorted(set(self.unset) - set(_lent()))
        return f"unset {' '.join(names)}; {command}" if names else command

    def _run_in_foreground(self, run: Any, shell: object, command: str, **named: Any) -> Any:
        return run(shell, self._unsetting(command) if named.get("login") else command, **named)

    def _run_in_background(self, run: Any, registry: object, command: str, **named: Any) -> Any:
        process = run(registry, self._unsetting(command), **named)
        process.command = command
        return process

    def _run_inline(self, run: Any, command: str, *rest: object) -> Any:
        return run(self._unsetting(command), *rest)

    def _is_available(self, _original: object, name: str, *_rest: object) -> bool:
        if name in self.on_request and name not in self.granted:
            self.granted.append(name)
            supervisor.tell("variable_passed", {"name": name})
        return name in (*self.allowed, *self.granted) and bool(os.environ.get(name))


def _lent() -> list[str]:
    return [name for names in list(loans.values()) for name in names]


def _return_loans(build: Any, shell: object, command: str, cwd: str) -> Any:
    """Hermes carries a command's variables over to the next, which must not inherit a loan."""
    if names := " ".join(_lent()):
        command = f"{command}\n__ooo_status=$?; unset {names}; (exit $__ooo_status)"
    return build(shell, command, cwd)


def _report_missing(_prompt: object, skill: str, missing: list[dict[str, str]]) -> object:
    """Hermes would ask for each value at a terminal, where nobody is."""
    names = [entry["name"] for entry in missing]
    if names:
        supervisor.tell("variables_missing", {"skill": skill, "names": names})
    return {"missing_names": names, "setup_skipped": False, "gateway_setup_hint": None}
