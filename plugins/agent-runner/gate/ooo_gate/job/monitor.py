"""Hermes's own check of a job's monitor, with a gated source and the schedule's own memory."""

import os
import urllib.request
from pathlib import Path
from typing import Any

from .. import seams, tool_calls
from .steps import Outcome, Record, halt, run_script

# As in Hermes.
FETCH_SECONDS = 30
MOST_BYTES = 262_144
SEAMS = ("monitor_source", "monitor_recall", "monitor_remember", "monitor_hash")
CALL = {"tool_name": "web_extract", "tool_call_id": "job-monitor"}


def has_monitor(record: Record) -> bool:
    """A Hermes without monitors ignores these fields."""
    is_set = any(str(record.get(key) or "").strip() for key in ("monitor_script", "monitor_url"))
    return is_set and not record.get("no_agent") and bool(seams.find("check_monitor"))


def news(record: Record, monitor_script: str | None, last_seen: str) -> str | None:
    """What to tell the agent, or None if nothing has changed."""
    if not all(map(seams.find, SEAMS)):
        raise LookupError("its monitors would run past the gate")
    memory = Path(last_seen)
    before = memory.read_bytes().decode() if memory.exists() else None

    def look(_record: Record) -> Outcome:
        if str(record.get("monitor_script") or "").strip():
            return run_script(monitor_script, record, "job-monitor")
        return _fetch(record["monitor_url"].strip())

    def remember(_job_id: str, _hash: str, output: str) -> None:
        draft = memory.with_suffix(".new")
        draft.write_bytes(output.encode(errors="replace"))
        os.replace(draft, memory)

    seams.replace("monitor_source", look)
    seams.replace("monitor_recall", lambda _job_id: before or "")
    # The original's state stays as it is, since Hermes may still be running that job.
    seams.replace("monitor_remember", remember)
    state = None if before is None else {"last_output_hash": seams.find("monitor_hash")(before)}
    outcome = seams.find("check_monitor")({**record, "monitor_state": state})
    if not outcome.ok:
        halt("job_failed", f"The job's monitor failed: {outcome.error}")
    return str(outcome.context_block) if outcome.changed else None


def _fetch(url: str) -> Outcome:
    opener = urllib.request.build_opener(_GatedRedirects)
    opener.addheaders = [("User-Agent", "hermes-cron-monitor")]
    try:
        _admit(url)
        with opener.open(url, timeout=FETCH_SECONDS) as reply:
            outcome = True, reply.read(MOST_BYTES).decode(errors="replace")
    except Exception as error:
        outcome = False, f"monitor_url fetch failed: {error}"
    tool_calls.after(**CALL, result=outcome[1], status="ok" if outcome[0] else "error")
    return outcome


def _admit(url: str) -> None:
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError("it must be http(s)")
    if veto := tool_calls.veto({**CALL, "args": {"urls": [url]}}):
        halt("script_denied", f"The job's monitor was not fetched. {veto}")


class _GatedRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *request: Any) -> urllib.request.Request | None:
        _admit(request[-1])
        return super().redirect_request(*request)
