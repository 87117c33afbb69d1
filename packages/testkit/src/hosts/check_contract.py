"""Prints what the host's own 0.1 schemas say of a manifest and of a ledger's events."""

import json
import sys
from importlib.resources import files
from pathlib import Path

from jsonschema import Draft202012Validator


def errors(schema_name: str, document: object) -> list[str]:
    schema = files("ouroboros.plugin") / "schemas" / "0.1" / f"{schema_name}.schema.json"
    validator = Draft202012Validator(
        json.loads(schema.read_text()), format_checker=Draft202012Validator.FORMAT_CHECKER
    )
    return [error.message for error in validator.iter_errors(document)]


manifest, ledger = (Path(path).read_text("utf-8") for path in sys.argv[1:])
events = [json.loads(line) for line in ledger.splitlines()]
found = errors("plugin", json.loads(manifest))
found += [error for event in events for error in errors("audit-event", event)]
print(json.dumps({"errors": found, "events": [event["event_type"] for event in events]}))
