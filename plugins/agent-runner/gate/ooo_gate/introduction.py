"""What Hermes says of itself, for the supervisor to decide what it may have."""

import json
import os
import re
from pathlib import Path

import hermes_cli
from hermes_cli import config
from hermes_constants import get_hermes_home

from . import seams

INSTALL = Path(hermes_cli.__file__).resolve().parent.parent


def introduce() -> dict[str, object]:
    written = json.dumps(config.read_raw_config(), default=str)
    referenced = re.findall(r'(?:\$\{(?:env:)?|_env": ")(\w+)', written)
    keys = [name for each in seams.find("providers").values() for name in each.api_key_env_vars]
    return {
        "version": _version(),
        "install": INSTALL,
        "home": get_hermes_home(),
        "config": config.load_config(),
        "environment": dict(os.environ),
        "provider_keys": [*keys, "OPENROUTER_API_KEY", "OPENAI_API_KEY", *referenced],
        "wanted": sorted(
            {*seams.find("provider_variables"), *config.OPTIONAL_ENV_VARS, *referenced}
        ),
    }


def _version() -> str:
    """For the record alone. It can be `0.0.0`, `unknown` or `git.SHA`, so nothing depends on it."""
    if read := seams.find("version"):
        return str(read().derived_version)
    return str(getattr(hermes_cli, "__version__", "unknown"))
