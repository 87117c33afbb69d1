"""Prints all that the host hands a plugin: the hooks that it can declare, and its variables."""

import inspect
import json
import re

from ouroboros.plugin import firewall
from ouroboros.plugin.hooks import HookKind

variables = sorted(set(re.findall(r'"(OUROBOROS_\w+)"', inspect.getsource(firewall))))
print(json.dumps({"hooks": sorted(kind.value for kind in HookKind), "variables": variables}))
