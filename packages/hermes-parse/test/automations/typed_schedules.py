"""Prints what Hermes stores for each typed schedule on stdin, or null if it refuses it."""

import json
import sys

from cron.jobs import parse_schedule


def stored(text: str) -> dict[str, str] | None:
    try:
        schedule = parse_schedule(text)
    except ValueError:
        return None
    return {"kind": schedule["kind"], "text": schedule.get("expr", schedule["display"])}


print(json.dumps([stored(text) for text in json.load(sys.stdin)]))
