"""Prints the tools and toolsets of the installed Hermes."""

import json

import model_tools  # noqa: F401  (importing it fills the registry)
import toolsets
from tools.registry import registry

print(
    json.dumps(
        {
            "tools": {
                name: {
                    "toolset": entry.toolset,
                    "arguments": list(entry.schema["parameters"].get("properties", {})),
                }
                for name, entry in registry._tools.items()
            },
            "toolsets": {name: toolsets.resolve_toolset(name) for name in toolsets.TOOLSETS},
        }
    )
)
