"""Lets Hermes's own scheduler tick in each home on stdin, and prints when its job starts.

Only the clock and the body of a run are replaced, so nothing is executed or delivered.
"""

import base64
import contextlib
import json
import logging
import os
import sqlite3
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
folder: Path = get_hermes_home()
now: datetime
started: list[float] = []
run_for_real = scheduler.run_job


def run_job(job: dict, **_: object) -> object:
    started.append(now.timestamp() * 1000)
    # Without a script, such a job runs nothing, and Hermes decides what becomes of it.
    return run_for_real(job) if job.get("no_agent") else (True, "", "[SILENT]", None)


def next_tick() -> datetime:
    """Skips the ticks at which nothing is due."""
    with contextlib.suppress(LookupError, RuntimeError, TypeError, ValueError):
        due = jobs._ensure_aware(datetime.fromisoformat(jobs.load_jobs()[0]["next_run_at"]))
        if due > now:
            return due
    return now + timedelta(minutes=5)


def forget_executions() -> None:
    """Hermes runs no occurrence twice, and every home has the same job."""
    for path in (folder / "cron").glob("executions.db"):
        with contextlib.closing(sqlite3.connect(path)) as database, database:
            database.execute("DELETE FROM executions")


def simulate(home: dict) -> list[float]:
    global now
    now = datetime.fromisoformat(home["now"]).astimezone(zone)
    started.clear()
    (folder / "cron").mkdir(parents=True, exist_ok=True)
    (folder / "ESTOP").unlink(missing_ok=True)
    forget_executions()
    for path, content in home["files"]:
        (folder / path).write_bytes(base64.b64decode(content))
    for _ in range(TICKS):
        # The gateway's ticker also logs an error and carries on.
        with contextlib.suppress(Exception):
            scheduler.tick(verbose=False)
        if len(started) >= request["runs"]:
            break
        now = next_tick()
    return list(started)


jobs._hermes_now = scheduler._hermes_now = lambda: now
scheduler.run_job = run_job
# Waiting for the disk would take most of the time.
os.fsync = lambda _: None
print(json.dumps([simulate(home) for home in request["homes"]]))
