"""Runs an imported cron job as Hermes's scheduler would, but gated, and without its store."""

import contextlib
import re
import sys
from dataclasses import dataclass
from typing import Any, NoReturn

from .. import seams
from ..channel import supervisor
from ..scheduler import on_failure, platforms_of
from . import monitor
from .steps import Record, halt, run_script

SILENT = "[SILENT]"
NO_CONVERSATION = {"session_id": "", "task_id": "", "background": False}


@dataclass
class Job:
    record: Record
    script: str | None
    deliver: bool
    failure: str | None = None
    scheduled: dict[str, Any] | None = None

    def start(self, request: str) -> str:
        """Returns the agent's prompt, or exits if the job needs no agent."""
        if self.failure:
            self.record = on_failure(self.record)
            self._finish(self.failure)
        if self.deliver:
            self._allowed_platforms()
        context = {}
        if self.scheduled and monitor.has_monitor(self.record):
            news = monitor.news(self.record, **self.scheduled) or self._finish(SILENT)
            is_data = seams.takes("job_prompt", "runtime_data_prompt")
            context["runtime_data_prompt" if is_data else "extra_prompt"] = news
        has_script = bool(self.record.get("script"))
        ran = run_script(self.script, self.record, "job-script") if has_script else (True, "")
        succeeded, output = ran
        if has_script and succeeded and not (output and seams.find("job_wakes")(output)):
            self._finish(SILENT)
        if self.record.get("no_agent"):
            if not succeeded:
                halt("job_failed", output)
            self._finish(output)
        try:
            prompt = seams.find("job_prompt")(self.record, prerun_script=ran, **context)
        except seams.find("job_prompt_refusal") as refusal:
            halt("job_failed", f"Hermes refuses this job's prompt: {refusal}")
        return f"{prompt}\n\n{request}"

    def take_answer(self, answer: str) -> None:
        """The agent's, which may declare that the run has failed."""
        declared = seams.find("job_declared_failure")
        if failure := declared and declared(answer):
            halt("job_failed", failure)
        self._pass_on(answer)

    def _finish(self, answer: str) -> NoReturn:
        self._pass_on(answer)
        supervisor.tell("answer", {**NO_CONVERSATION, "assistant_response": answer})
        supervisor.ask("turn_end", {**NO_CONVERSATION, "completed": True})
        sys.exit(0)

    def _pass_on(self, answer: str) -> None:
        if not answer.strip() or seams.find("job_is_silent")(answer):
            return
        if self.scheduled:
            self._archive(answer)
        if not self.deliver:
            return
        platforms = self._allowed_platforms()
        # Hermes would attach the files that such tags name, reading them outside the sandbox.
        text = re.sub("(?i)MEDIA:", "File: ", answer)
        error = seams.find("job_deliver")(self.record, text)
        supervisor.ask("delivered", {"platforms": platforms, "error": error})

    def _archive(self, answer: str) -> None:
        """Where `context_from` looks, whoever runs the job that names this one."""
        # Hermes refuses an id that is no safe name, and no job could name that one.
        with contextlib.suppress(ValueError):
            seams.find("job_archive")(str(self.record.get("id")), answer)

    def _allowed_platforms(self) -> list[str]:
        platforms = platforms_of(self.record)
        if supervisor.ask("may_deliver", {"platforms": platforms}).get("allow") is not True:
            sys.exit(0)
        return platforms
