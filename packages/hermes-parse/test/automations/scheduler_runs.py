"""Lets Hermes's own scheduler tick over each store on stdin, and prints when each job starts.

Only the clock and the body of a run are replaced, so nothing is executed or delivered.
"""

import base64
import json
import logging
import sys
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from cron import jobs, scheduler
from hermes_constants import get_hermes_home

TICKS = 6

logging.disable(logging.CRITICAL)
request = json.load(sys.stdin)
zone = ZoneInfo(request["zone"])
store: Path = get_hermes_home() / "cron" / "jobs.json"
now: datetime
started: dict[str, list[float]] = {}


def run_job(job: dict, **_: object) -> tuple[bool, str, str, None]:
    started.setdefault(job["name"], []).append(now.timestamp() * 1000)
    return True, "", "[SILENT]", None


def next_tick() -> datetime:
    """Skips the ticks at which nothing is due."""
    times = []
    try:
        for job in jobs.load_jobs():
            try:
                times.append(jobs._ensure_aware(datetime.fromisoformat(job["next_run_at"])))
            except (KeyError, TypeError, ValueError):
                pass
    except (RuntimeError, TypeError, ValueError):
        pass
    return min((time for time in times if time > now), default=now + timedelta(minutes=5))


def simulate(content: str) -> dict[str, list[float]]:
    global now
    now = datetime.fromtimestamp(request["now"] / 1000, zone)
    started.clear()
    store.parent.mkdir(parents=True, exist_ok=True)
    store.write_bytes(base64.b64decode(content))
    for _ in range(TICKS):
        try:
            scheduler.tick(verbose=False)
        except Exception:  # The gateway's ticker also logs the error and carries on.
            pass
        now = next_tick()
    return dict(started)


jobs._hermes_now = scheduler._hermes_now = lambda: now
scheduler.run_job = run_job
print(json.dumps([simulate(content) for content in request["stores"]]))
