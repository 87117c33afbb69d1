"""Prints the operations that the installed Hermes finds in each patch of a JSON file."""

import inspect
import json
import sys
from pathlib import Path

from tools import file_tools
from tools.patch_parser import parse_v4a_patch


def forms_of(patch: str) -> list[str]:
    """The patch as a remote backend gets it and, where Hermes rewrites it, as this machine does."""
    rewrite = getattr(file_tools, "_rewrite_v4a_patch_paths_for_host", None)
    if rewrite is None:
        return [patch]
    file_tools._file_ops_uses_host_paths = lambda _operations: True
    no_paths: list[dict[str, str]] = [{}] * (len(inspect.signature(rewrite).parameters) - 1)
    return [patch, rewrite(patch, *no_paths)]


def operations_in(patch: str) -> list[dict[str, str]]:
    return [
        {"kind": each.operation.value, "path": each.file_path}
        | ({"to": each.new_path} if each.new_path else {})
        for form in forms_of(patch)
        for each in parse_v4a_patch(form)[0]
    ]


patches = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
print(json.dumps([operations_in(patch) for patch in patches]))
