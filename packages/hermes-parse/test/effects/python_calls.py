"""Prints, for each file named on standard input, the names that Python's own parser sees
it call.
"""

import ast
import json
import sys
from pathlib import Path


def called_names(path: str) -> list[str]:
    tree = ast.parse(Path(path).read_text(encoding="utf-8"))
    callees = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    # A class pattern is written like a call, and our parser takes it for one.
    callees += [node.cls for node in ast.walk(tree) if isinstance(node, ast.MatchClass)]
    names = [callee.id for callee in callees if isinstance(callee, ast.Name)]
    return sorted(names + [callee.attr for callee in callees if isinstance(callee, ast.Attribute)])


print(json.dumps({path: called_names(path) for path in json.load(sys.stdin)}))
