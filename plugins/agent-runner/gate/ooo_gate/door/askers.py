"""Who asks for a program, and the short table of those whose programs stay outside the sandbox."""

import asyncio
import functools
import importlib.metadata
import os
import re
import sys
import traceback
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from .start import Start

# By `module:function`. What the user set up runs as they set it up.
USERS_OWN = {
    "an MCP server": r"tools\.mcp_",
    "a shell hook": r"agent\.shell_hooks:",
    "the memory provider": r"plugins\.memory\.|_hermes_user_memory\.",
    "a credential command": r"agent\.(command_token_source|secret_sources\.command):",
}
# What Hermes starts on the user's behalf, and cannot work confined. None starts in the workspace.
HELPERS = {
    "a platform's bridge": r"(gateway|plugins)\.platforms\."
    r"|hermes_plugins\.(platforms_|\w+_platform)",
    "a credential helper": r"agent\.(secret_sources|anthropic_)|hermes_cli\.copilot_auth:"
    r"|botocore\.|azure\.identity\.|google\.auth\.",
    "the browser": r"tools\.browser_(tool|lightpanda)|hermes_cli\.browser_connect:",
    "web search": r"(plugins\.web\.|hermes_plugins\.web_)\w+",
    "speech": r"tools\.(tts_|transcription_|voice_mode:)",
    "your desktop": r"tools\.computer_use\.|hermes_cli\.clipboard:|webbrowser:"
    r"|prompt_toolkit\.buffer:|[\w.]+:_compose_in_editor$",
}
# Unless the backend is the local one, whose commands must never match.
REMOTE_BACKEND = r"tools\.(environments\.(?!local)|terminal_tool(_backends)?:_?check_)"
# Another agent, which runs its own tools.
UNGATED_MODES = {
    "codex_app_server": r"agent\.transports\.codex_app_server:__init__",
    "copilot-acp": r"agent\.copilot_acp_client:",
}

# The nearest of these is the asker. Whoever called it, such as a plugin's middleware, is not.
HERMES_CODE = re.compile(
    r"(agent|cli|cron|gateway|model_tools|plugins|pm|providers|run_agent|tools|tui_gateway"
    r"|_?hermes_\w+|ooo_gate(?!\.door))(\.|$)"
)
# Like libraries, these start programs for whoever calls them.
GO_BETWEENS = {
    "hermes_constants",
    "hermes_cli._subprocess_compat",
    "hermes_cli.local_runtime.processes",
}


class Owner(NamedTuple):
    name: str
    is_users: bool = True


class Frame(NamedTuple):
    module: str
    function: str
    file: str


@dataclass
class Asker:
    # The libraries that were called, innermost first, and last the code of Hermes's that did.
    frames: list[Frame]

    @property
    def module(self) -> str:
        return self.frames[-1].module

    def matches(self, pattern: str) -> bool:
        return any(re.match(pattern, f"{each.module}:{each.function}") for each in self.frames)

    def among(self, table: dict[str, str]) -> str | None:
        return next((name for name, pattern in table.items() if self.matches(pattern)), None)

    def ungated_mode(self) -> str | None:
        return self.among(UNGATED_MODES)

    def is_file_tool(self) -> bool:
        """The terminal's shell, which with no `shell:execute` only the file tools can use."""
        return self.module == "tools.environments.local"

    def outlives_calls(self) -> bool:
        return self.module == "tools.code_kernel"


_sender: ContextVar[Asker | None] = ContextVar("sender", default=None)


def current() -> Asker:
    frames = []
    for frame, _line in traceback.walk_stack(sys._getframe()):
        code = frame.f_code
        module = str(frame.f_globals.get("__name__"))
        frames.append(Frame(module, code.co_name, code.co_filename))
        if HERMES_CODE.match(module) and module not in GO_BETWEENS:
            return Asker(frames)
    return _sender.get() or Asker(frames)


def follow_into_threads() -> None:
    """The thread of `asyncio.to_thread(subprocess.run, ...)` has no asker on its stack."""
    original = asyncio.to_thread

    def run_for(sender: Asker, function: Callable[..., Any], /, *rest: Any, **named: Any) -> Any:
        # The thread has its own copy of the context.
        _sender.set(sender)
        return function(*rest, **named)

    def to_thread(function: Callable[..., Any], /, *rest: Any, **named: Any) -> Any:
        if getattr(function, "__module__", None) == "subprocess":
            function = functools.partial(run_for, current(), function)
        return original(function, *rest, **named)

    asyncio.to_thread = to_thread


@dataclass
class Owners:
    home: str
    config: dict[str, Any]
    is_remote: bool = False

    def of(self, asker: Asker, start: Start) -> Owner | None:
        if name := self._plugin(asker) or self._quick_command(asker, start):
            return Owner(name)
        if name := asker.among(USERS_OWN):
            return Owner(self._server(start) or name)
        if self.is_remote and asker.matches(REMOTE_BACKEND):
            return Owner("the terminal backend", is_users=False)
        name = asker.among(HELPERS)
        return Owner(name, is_users=False) if name else None

    def _plugin(self, asker: Asker) -> str | None:
        for module, _function, file in asker.frames:
            for kind, folder in (("plugin", "plugins"), ("event hook", "hooks")):
                if Path(file).is_relative_to(base := Path(self.home, folder)):
                    return f"the {kind} {Path(file).relative_to(base).parts[0]}"
            for name, package in self._enabled_packages.items():
                if f"{module}.".startswith(f"{package}."):
                    return f"the plugin {name}"
        return None

    @functools.cached_property
    def _enabled_packages(self) -> dict[str, str]:
        """Of enabled plugins that came with Hermes, or from a package index."""
        names = [str(name) for name in self._section("plugins").get("enabled") or []]
        slugs = {name: name.replace("/", "__").replace("-", "_") for name in names}
        points = importlib.metadata.entry_points(group="hermes_agent.plugins") if names else ()
        return {name: f"hermes_plugins.{slug}" for name, slug in slugs.items()} | {
            point.name: point.module.partition(".")[0] for point in points if point.name in names
        }

    def _quick_command(self, asker: Asker, start: Start) -> str | None:
        if start.script and asker.matches(r"cli:|gateway\.run"):
            for name, entry in self._section("quick_commands").items():
                if isinstance(entry, dict) and entry.get("command") == start.script:
                    return f"the quick command {name}"
        return None

    def _server(self, start: Start) -> str | None:
        for name, entry in self._section("mcp_servers").items():
            if isinstance(entry, dict) and entry.get("command"):
                words = [entry["command"], *(entry.get("args") or [])]
                if _names(words) <= _names(start.words):
                    return f"the MCP server {name}"
        return None

    def _section(self, name: str) -> dict[str, Any]:
        section = self.config.get(name)
        return section if isinstance(section, dict) else {}


def _names(words: list[str]) -> set[str]:
    return {os.path.basename(str(word)) for word in words}
