"""Prints the tools and toolsets of the installed Hermes, with those of its bundled plugins."""

import importlib
import importlib.util
import json
from pathlib import Path
from typing import Any

import model_tools  # noqa: F401  (importing it fills the registry)
import toolsets
from tools import tool_search
from tools.registry import registry

found: dict[str, dict[str, Any]] = {}


def note(name: str, toolset: str | None, schema: dict[str, Any]) -> None:
    found.setdefault(name, {"toolset": toolset, "parameters": schema.get("parameters")})


class Context:
    """Takes a plugin's tools, and ignores whatever else it registers."""

    def register_tool(self, name: str, toolset: str, schema: dict[str, Any], **_: object) -> None:
        note(name, toolset, schema)

    def __getattr__(self, _name: str) -> Any:
        return lambda *_args, **_options: None


for name, entry in registry._tools.items():
    note(name, entry.toolset, entry.schema)

# Most bundled plugins are off until the user enables them, so the registry lacks their tools.
root = Path(toolsets.__file__).with_name("plugins")
for manifest in root.rglob("plugin.yaml"):
    folder = manifest.parent
    if any(".register_tool(" in file.read_text() for file in folder.rglob("*.py")):
        package = ".".join(folder.relative_to(root.parent).parts)
        importlib.import_module(package).register(Context())

# The agent's loop answers these itself.
unregistered = set(tool_search.BRIDGE_TOOL_NAMES)
if importlib.util.find_spec("agent.inline_tool_executors"):
    inline = importlib.import_module("agent.inline_tool_executors")
    unregistered |= set(inline.INLINE_TOOL_EXECUTORS)
for name in unregistered:
    note(name, None, {})

resolved = {name: toolsets.resolve_toolset(name) for name in toolsets.TOOLSETS}
print(json.dumps({"tools": found, "toolsets": resolved}))
