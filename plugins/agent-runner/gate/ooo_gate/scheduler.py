"""Lets a stored cron job run only if the supervisor accepts it, whoever asks for the run."""

import os
from typing import Any

from . import seams
from .channel import supervisor

Job = dict[str, Any]


def guard_runs() -> None:
    seams.wrap("run_job", _run)
    seams.wrap("job_terminal", _in_workspace)


def keep_time(runs_jobs: bool) -> None:
    """For a gateway. An outside scheduler would go on firing jobs after this launch."""
    scheduler = seams.find("own_scheduler")()
    if not runs_jobs:
        scheduler.start = lambda stopped, **_named: stopped.wait()
    seams.wrap("scheduler", lambda _original: scheduler)
    # Taken out here, a job is not marked as run, so another gateway can still run it.
    seams.wrap("due_jobs", lambda due: [job for job in due() if _may_run(job)])


def platforms_of(job: Job) -> list[str]:
    return sorted({target["platform"].lower() for target in seams.find("job_targets")(job)})


def on_failure(job: Job) -> Job:
    """The job, addressed to those who hear of its failures."""
    return job | {"deliver": job.get("failure_deliver") or job.get("deliver", "local")}


def _run(run: Any, job: Job, **named: object) -> bool:
    return _may_run(job, starts=True) and bool(run(job, **named))


def _in_workspace(build: Any, *rest: object, **named: object) -> dict[str, str]:
    """A job that names no folder would otherwise work in the user's home folder."""
    settings: dict[str, str] = build(*rest, **named)
    is_local = settings.get("TERMINAL_ENV", "local") == "local"
    return settings | {"TERMINAL_CWD": os.getcwd()} if is_local else settings


def _may_run(job: Job, starts: bool = False) -> bool:
    fields = {
        "job_id": str(job.get("id")),
        "name": job.get("name"),
        "has_script": bool(job.get("script") or job.get("no_agent")),
        "has_monitor": bool(job.get("monitor_script") or job.get("monitor_url")),
        "workdir": job.get("workdir"),
        "provider": job.get("provider"),
        "platforms": [*platforms_of(job), *platforms_of(on_failure(job))],
        "starts": starts,
    }
    return supervisor.ask("job", fields).get("allow") is True
