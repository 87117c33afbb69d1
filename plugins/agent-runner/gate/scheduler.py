"""Keeps the gateway's cron scheduler off, or to the jobs that the supervisor accepts."""

from typing import Any

from .channel import supervisor
from .patching import wrap

Job = dict[str, Any]


def enforce(runs_jobs: bool) -> None:
    from cron.scheduler_provider import InProcessCronScheduler

    # An outside scheduler would go on firing jobs after this launch.
    wrap("cron.scheduler_provider:resolve_cron_scheduler", lambda _: InProcessCronScheduler())
    if not runs_jobs:
        wrap("cron.scheduler_provider:InProcessCronScheduler.start", lambda *_rest, **_named: None)
    # Taken out here, a job is not marked as run, so another gateway can still run it.
    wrap("cron.scheduler:get_due_jobs", lambda due: [job for job in due() if _may_run(job)])
    wrap("cron.scheduler:run_one_job", _run)


def _run(run: Any, job: Job, **named: object) -> bool:
    return _may_run(job, starts=True) and bool(run(job, **named))


def _may_run(job: Job, starts: bool = False) -> bool:
    from cron.scheduler import _resolve_delivery_targets

    fields = {
        "job_id": str(job.get("id")),
        "name": job.get("name"),
        "has_script": bool(job.get("script") or job.get("no_agent")),
        "workdir": job.get("workdir"),
        "provider": job.get("provider"),
        "platforms": [target["platform"] for target in _resolve_delivery_targets(job)],
        "starts": starts,
    }
    return supervisor.ask("job", fields).get("allow") is True
