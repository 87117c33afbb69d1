"""Prints, for each case on stdin, what Hermes's croniter gives as the run after each start."""

import json
import sys
from datetime import datetime
from zoneinfo import ZoneInfo

from croniter import CroniterBadDateError, CroniterError, croniter


def run_after(expression: str, zone: str, start: float) -> float | str:
    try:
        # As in Hermes, each run comes from a new iterator.
        runs = croniter(expression, datetime.fromtimestamp(start / 1000, ZoneInfo(zone)))
        return runs.get_next(datetime).timestamp() * 1000
    except CroniterBadDateError:
        return "never"
    except CroniterError:
        return "invalid"


print(
    json.dumps(
        [
            [run_after(case["text"], case["zone"], start) for start in case["starts"]]
            for case in json.load(sys.stdin)
        ]
    )
)
