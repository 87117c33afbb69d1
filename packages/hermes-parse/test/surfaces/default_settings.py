"""Prints the path of each key in Hermes's default configuration, and what plugins meet."""

import json

import providers
from hermes_cli import plugins
from hermes_cli.config import DEFAULT_CONFIG


def paths(value: object, keys: list[str]) -> list[list[str]]:
    if not isinstance(value, dict) or not value:
        return [keys]
    return [path for key, item in value.items() for path in paths(item, [*keys, key])]


account = {
    "config": json.dumps(DEFAULT_CONFIG),
    "keys": paths(DEFAULT_CONFIG, []),
    "providers": {
        name: p.base_url for p in providers.list_providers() for name in (p.name, *p.aliases)
    },
    "hooks": sorted(plugins.VALID_HOOKS),
    "methods": [name for name in dir(plugins.PluginContext) if name.startswith("register_")],
}
print(json.dumps(account))
