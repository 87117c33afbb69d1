"""Prints what Hermes's own loaders find, import and register in the current home."""

import contextlib
import importlib.util
import json
import pkgutil
import sys
from typing import Any

imported: list[str] = []
find_spec = importlib.util.spec_from_file_location


def recording_spec(name: str, location: Any = None, **options: Any) -> Any:
    imported.append(str(location))
    return find_spec(name, location, **options)


def account() -> dict[str, Any]:
    import providers
    from gateway.hooks import HookRegistry
    from gateway.platform_registry import platform_registry
    from hermes_cli import plugins
    from hermes_cli.config import cfg_get, load_config
    from plugins.cron_providers import load_cron_scheduler
    from plugins.memory import load_memory_provider

    manager = plugins.get_plugin_manager()
    manager.discover_and_load()
    platform_registry.all_entries()  # Platforms are imported on first use.
    HookRegistry().discover_and_load()
    for section, load in (("memory", load_memory_provider), ("cron", load_cron_scheduler)):
        if chosen := cfg_get(load_config(), section, "provider", default=""):
            load(chosen)

    bundled = plugins.get_bundled_plugins_dir()
    parse = getattr(plugins, "parse_manifest_file", None) or manager._parse_manifest
    shipped = [parse(file, file.parent, "bundled", "") for file in bundled.rglob("plugin.yaml")]
    found = list(manager._plugins.values())
    profiles = providers.list_providers()
    return {
        "bundled": str(bundled),
        "imported": imported
        + [p.module.__file__ for p in found if p.module and p.manifest.source == "entrypoint"],
        "kinds": {m.path: m.kind for m in shipped + [p.manifest for p in found]},
        "registered": {
            p.manifest.key: [f"tool {name}" for name in p.tools_registered]
            + [f"hook {name}" for name in p.hooks_registered]
            + [f"middleware {name}" for name in p.middleware_registered]
            for p in found
            if p.module
        },
        "commands": {name: c["plugin"] for name, c in manager._plugin_commands.items()},
        "providers": [
            {"names": [p.name, *p.aliases], "url": p.base_url, "variables": p.env_vars}
            for p in profiles
        ],
        "modules": [module.name for module in pkgutil.iter_modules([sys.argv[1]])],
    }


importlib.util.spec_from_file_location = recording_spec
with contextlib.redirect_stdout(sys.stderr):
    result = account()
print(json.dumps(result))
