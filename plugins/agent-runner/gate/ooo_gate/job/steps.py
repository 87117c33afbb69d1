"""What a job does before it has an agent. The gate judges each step as the agent's own call."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NoReturn

from .. import seams, tool_calls
from ..channel import supervisor

Record = dict[str, Any]
# Whether it succeeded, and its output or its error.
Outcome = tuple[bool, str]


def run_script(script: str | None, record: Record, call_id: str) -> Outcome:
    if script is None:
        halt("job_failed", "The job's script was not found when it was imported.")
    path = Path(script)
    is_shell = path.suffix.lower() in {".sh", ".bash"}
    tool, argument = ("terminal", "command") if is_shell else ("execute_code", "code")
    call = {"tool_name": tool, "tool_call_id": call_id}
    if veto := tool_calls.veto({**call, "args": {argument: path.read_text("utf-8", "replace")}}):
        halt("script_denied", f"The job's script {path.name} did not run. {veto}")
    in_workspace = record.get("workdir") and seams.takes("job_script", "workdir")
    try:
        done = subprocess.run(
            ["bash" if is_shell else _python_of(record), path],
            cwd=os.getcwd() if in_workspace else path.parent,
            capture_output=True,
            text=True,
            errors="replace",
        )
        failure = f"Script exited with code {done.returncode}\n{done.stderr}\n{done.stdout}"
        succeeded = done.returncode == 0
        output = (done.stdout if succeeded else failure).strip()
    except OSError as error:
        succeeded, output = False, f"Script execution failed: {error}"
    tool_calls.after(**call, result=output, status="ok" if succeeded else "error")
    return succeeded, output


def halt(reason: str, message: str) -> NoReturn:
    supervisor.ask("job_halted", {"reason": reason, "message": message})
    sys.exit(0)


def _python_of(record: Record) -> str:
    named = str(record.get("interpreter") or "").strip()
    if not (named and (resolve := seams.find("job_interpreter"))):
        return sys.executable
    python, problem = resolve(named)
    if not python:
        raise FileNotFoundError(problem)
    return str(python)
