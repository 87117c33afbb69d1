"""Converts each skill through the host's firewall, then has the host judge the result.

It drives the `ooo` application in one process, which spares two seconds of start-up per call.
"""

import json
import sys
from pathlib import Path

from ouroboros.cli.main import app
from ouroboros.plugin.manifest import load_manifest
from typer.testing import CliRunner


def check(skill: str, out: Path) -> str:
    for words in (
        ["hermes-skill", "convert", skill, "--out", str(out)],
        ["workflow-ir", "inspect", str(out / "seed.yaml")],
    ):
        result = CliRunner().invoke(app, words)
        if result.exit_code != 0:
            return f"{words[0]}: {result.output} {result.exception}"
    load_manifest(out / "ouroboros.plugin.draft.json")
    return "accepted"


print(json.dumps({skill: check(skill, Path(f"out/{n}")) for n, skill in enumerate(sys.argv[1:])}))
