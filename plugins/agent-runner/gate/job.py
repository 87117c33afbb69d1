"""Runs an imported cron job as Hermes's scheduler would, but gated, and without its store."""

import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from . import hooks
from .channel import supervisor
from .patching import wrap

SILENT = "[SILENT]"
NO_CONVERSATION = {"session_id": "", "task_id": "", "background": False}


@dataclass
class Job:
    record: dict[str, Any]
    script: str | None
    deliver: bool

    def start(self, request: str) -> str:
        """Returns the agent's prompt, or exits if the job needs no agent."""
        from cron import scheduler

        if self.deliver:
            self._allowed_platforms()
        has_script = bool(self.record.get("script"))
        succeeded, output = self._run_script() if has_script else (True, "")
        if has_script and succeeded and not (output and scheduler._parse_wake_gate(output)):
            self._finish(SILENT)
        if self.record.get("no_agent"):
            if not succeeded:
                _halt("job_failed", output)
            self._finish(output)
        try:
            prompt = scheduler._build_job_prompt(self.record, prerun_script=(succeeded, output))
        except scheduler.CronPromptInjectionBlocked as refusal:
            _halt("job_failed", f"Hermes refuses this job's prompt: {refusal}")
        wrap("run_agent:AIAgent.run_conversation", self._deliver_answer)
        return f"{prompt}\n\n{request}"

    def _run_script(self) -> tuple[bool, str]:
        from tools.environments import local

        if self.script is None:
            _halt("job_failed", "The job's script was not found when it was imported.")
        path = Path(self.script)
        is_shell = path.suffix.lower() in {".sh", ".bash"}
        tool, argument = ("terminal", "command") if is_shell else ("execute_code", "code")
        call = {"tool_name": tool, "tool_call_id": "job-script"}
        # The gate is shown the script's text, as it would be the agent's own code.
        shown = {argument: path.read_text("utf-8", "replace")}
        if veto := hooks.HOOKS["pre_tool_call"](**call, args=shown):
            _halt("script_denied", f"The job's script {path.name} did not run. {veto['message']}")
        command = shlex.join(["exec", "bash" if is_shell else sys.executable, str(path)])
        done = subprocess.run(
            [local._find_bash(), "-c", command],
            cwd=path.parent,
            env=local._make_run_env({}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            start_new_session=True,
        )
        failure = f"Script exited with code {done.returncode}\n{done.stderr}\n{done.stdout}"
        succeeded = done.returncode == 0
        output = (done.stdout if succeeded else failure).strip()
        hooks.HOOKS["post_tool_call"](**call, result=output, status="ok" if succeeded else "error")
        return succeeded, output

    def _finish(self, answer: str) -> NoReturn:
        self._deliver(answer)
        supervisor.tell("answer", {**NO_CONVERSATION, "assistant_response": answer})
        supervisor.ask("turn_end", {**NO_CONVERSATION, "completed": True})
        sys.exit(0)

    def _deliver_answer(self, converse: Any, *rest: object, **named: object) -> Any:
        # Subagents come through here too, while the first call is under way.
        wanted, self.deliver = self.deliver, False
        result = converse(*rest, **named)
        if wanted and result.get("completed") and not result.get("interrupted"):
            self.deliver = True
            self._deliver(result.get("final_response") or "")
        return result

    def _deliver(self, answer: str) -> None:
        from cron import scheduler

        wanted, self.deliver = self.deliver, False
        if not wanted or not answer.strip() or scheduler._is_cron_silence_response(answer):
            return
        platforms = self._allowed_platforms()
        # Hermes would attach the files that such tags name, reading them outside the sandbox.
        text = re.sub("(?i)MEDIA:", "File: ", answer)
        error = scheduler._deliver_result(self.record, text)
        supervisor.ask("delivered", {"platforms": platforms, "error": error})

    def _allowed_platforms(self) -> list[str]:
        from cron import scheduler

        targets = scheduler._resolve_delivery_targets(self.record)
        platforms = sorted({target["platform"].lower() for target in targets})
        if supervisor.ask("may_deliver", {"platforms": platforms}).get("allow") is not True:
            sys.exit(0)
        return platforms


def _halt(reason: str, message: str) -> NoReturn:
    supervisor.ask("job_halted", {"reason": reason, "message": message})
    sys.exit(0)
