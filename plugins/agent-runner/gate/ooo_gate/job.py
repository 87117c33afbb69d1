"""Runs an imported cron job as Hermes's scheduler would, but gated, and without its store."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from . import seams, tool_calls
from .channel import supervisor
from .scheduler import platforms_of

SILENT = "[SILENT]"
NO_CONVERSATION = {"session_id": "", "task_id": "", "background": False}


@dataclass
class Job:
    record: dict[str, Any]
    script: str | None
    deliver: bool

    def start(self, request: str) -> str:
        """Returns the agent's prompt, or exits if the job needs no agent."""
        if self.deliver:
            self._allowed_platforms()
        has_script = bool(self.record.get("script"))
        succeeded, output = self._run_script() if has_script else (True, "")
        if has_script and succeeded and not (output and seams.find("job_wakes")(output)):
            self._finish(SILENT)
        if self.record.get("no_agent"):
            if not succeeded:
                _halt("job_failed", output)
            self._finish(output)
        try:
            prompt = seams.find("job_prompt")(self.record, prerun_script=(succeeded, output))
        except seams.find("job_prompt_refusal") as refusal:
            _halt("job_failed", f"Hermes refuses this job's prompt: {refusal}")
        return f"{prompt}\n\n{request}"

    def _run_script(self) -> tuple[bool, str]:
        if self.script is None:
            _halt("job_failed", "The job's script was not found when it was imported.")
        path = Path(self.script)
        is_shell = path.suffix.lower() in {".sh", ".bash"}
        tool, argument = ("terminal", "command") if is_shell else ("execute_code", "code")
        call = {"tool_name": tool, "tool_call_id": "job-script"}
        # The gate is shown the script's text, as it would be the agent's own code.
        shown = {argument: path.read_text("utf-8", "replace")}
        if veto := tool_calls.veto({**call, "args": shown}):
            _halt("script_denied", f"The job's script {path.name} did not run. {veto}")
        done = subprocess.run(
            ["bash" if is_shell else sys.executable, path],
            cwd=path.parent,
            capture_output=True,
            text=True,
            errors="replace",
        )
        failure = f"Script exited with code {done.returncode}\n{done.stderr}\n{done.stdout}"
        succeeded = done.returncode == 0
        output = (done.stdout if succeeded else failure).strip()
        tool_calls.after(**call, result=output, status="ok" if succeeded else "error")
        return succeeded, output

    def _finish(self, answer: str) -> NoReturn:
        self.deliver_answer(answer)
        supervisor.tell("answer", {**NO_CONVERSATION, "assistant_response": answer})
        supervisor.ask("turn_end", {**NO_CONVERSATION, "completed": True})
        sys.exit(0)

    def deliver_answer(self, answer: str) -> None:
        if not self.deliver or not answer.strip() or seams.find("job_is_silent")(answer):
            return
        platforms = self._allowed_platforms()
        # Hermes would attach the files that such tags name, reading them outside the sandbox.
        text = re.sub("(?i)MEDIA:", "File: ", answer)
        error = seams.find("job_deliver")(self.record, text)
        supervisor.ask("delivered", {"platforms": platforms, "error": error})

    def _allowed_platforms(self) -> list[str]:
        platforms = platforms_of(self.record)
        if supervisor.ask("may_deliver", {"platforms": platforms}).get("allow") is not True:
            sys.exit(0)
        return platforms


def _halt(reason: str, message: str) -> NoReturn:
    supervisor.ask("job_halted", {"reason": reason, "message": message})
    sys.exit(0)
