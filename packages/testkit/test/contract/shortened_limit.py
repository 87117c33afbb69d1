"""Runs `ooo` with its limit for plugin commands cut to a second, so that no test waits it out."""

import json
import sys

from ouroboros.cli.main import app
from ouroboros.plugin import firewall
from typer.testing import CliRunner

limit = firewall.DEFAULT_PLUGIN_INVOCATION_TIMEOUT_SECONDS
firewall.DEFAULT_PLUGIN_INVOCATION_TIMEOUT_SECONDS = 1.0
print(json.dumps({"limit": limit, "code": CliRunner().invoke(app, sys.argv[1:]).exit_code}))
