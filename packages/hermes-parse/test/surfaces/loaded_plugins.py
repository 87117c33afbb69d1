"""Prints the plugins, servers and packaged skills that Hermes loads in each of several homes."""

import contextlib
import importlib.util
import json
import os
import sys
from pathlib import Path
from typing import Any

import providers
from hermes_cli import plugins
from hermes_cli.config import cfg_get, load_config
from plugins.memory import load_memory_provider

imported: list[str] = []
find_spec = importlib.util.spec_from_file_location


def recording_spec(name: str, location: Any = None, **options: Any) -> Any:
    imported.append(str(location))
    return find_spec(name, location, **options)


def account(home: str) -> dict[str, list[str]]:
    os.environ["HERMES_HOME"] = home
    manager = plugins.PluginManager()
    manager.discover_and_load()
    providers._discovered = False  # Importing Hermes has already searched another home.
    providers.list_providers()
    load_memory_provider(cfg_get(load_config(), "memory", "provider"))
    packages = [
        each.manifest.path
        for each in manager._plugins.values()
        if each.enabled and getattr(each.manifest, "portable", False)
    ]
    folders = {str(Path(file).parent) for file in imported if file.startswith(home)}
    return {
        "loaded": sorted({*folders, *packages}),
        "servers": sorted(getattr(manager, "_portable_mcp_servers", {})),
        "skills": sorted(manager._plugin_skills),
    }


def in_own_process(home: str) -> str:
    """The loaders remember what they imported, so each home gets a copy of this process."""
    reading, writing = os.pipe()
    if os.fork() == 0:
        try:
            with contextlib.redirect_stdout(sys.stderr):
                os.write(writing, json.dumps(account(home)).encode())
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as answer:
        return answer.read() or "null"


importlib.util.spec_from_file_location = recording_spec
print(f"[{','.join(map(in_own_process, json.loads(input())))}]")
