"""Every program that Hermes starts comes through here, and is confined unless it has an owner."""

import errno
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NoReturn

from ..channel import supervisor
from . import askers, plain, ways
from .environment import Environment
from .start import Start

# They run nothing that a workspace names, so they need neither a sandbox nor a shell's scope.
READERS = {"rg", "pdftotext", "ps"}
# Keeps a program off the list of what the agent left running.
HELPER = {"OOO_HERMES_HELPER": "1"}


@dataclass
class Door:
    has_shell: bool
    hides_profiles: bool
    # What the agent may change, and the parts of that which it may not.
    workspace: list[str]
    protected: list[str]
    owners: askers.Owners
    environment: Environment
    # Waits for the sandbox, and gives the program that enters it, if there is one.
    launcher: Callable[[], str | None]
    plain_folder: str
    _hermes: int = field(default_factory=os.getpid)

    def close(self) -> None:
        askers.follow_into_threads()
        ways.intercept(self._route, self._admit_other_way)

    def _route(self, start: Start) -> Start:
        asker = askers.current()
        if mode := asker.ungated_mode():
            self._tell("ungated_mode", {"mode": mode})
            self._refuse(start.name, asker, "its tools would skip the gate")
        outside = self._outside(start, asker)
        routed = outside or self._inside(start, asker)
        is_command = not outside and (start.script is not None or asker.outlives_calls())
        return routed if is_command else replace(routed, env=routed.env | HELPER)

    def _admit_other_way(self, way: str) -> None:
        asker = askers.current()
        owner = self.owners.of(asker, Start([way], {}, ""))
        if not (owner and owner.is_users and self._record(owner, way)):
            self._refuse(way, asker, "programs are started through subprocess")

    def _outside(self, start: Start, asker: askers.Asker) -> Start | None:
        owner = self.owners.of(asker, start)
        if owner and not owner.is_users:
            # Hermes chose this program, so the workspace must have no say in what it is or reads.
            folder = self.owners.home if self._is_in_workspace(start.cwd) else start.cwd
            start = replace(start, cwd=folder, env=start.env | {"PATH": self._safe_path(start)})
            if self._is_in_workspace(_program_of(start)):
                return None
        return start if owner and self._record(owner, start.name) else None

    def _inside(self, start: Start, asker: askers.Asker) -> Start:
        launcher = self.launcher()
        start = self.environment.limit(start, asker, self.has_shell, is_sandboxed=bool(launcher))
        if not self.has_shell:
            start = self._without_shell(start, asker, is_sandboxed=bool(launcher))
        words = [_program_of(start), *start.words[1:]]
        if self.hides_profiles and start.name == "bash" and start.script and start.reads_profile:
            # The system's profile may set PATH anew, and the user's is not there to mend it.
            words.insert(1, "--noprofile")
        return replace(start, words=[launcher, *words] if launcher else words, is_confined=True)

    def _without_shell(self, start: Start, asker: askers.Asker, is_sandboxed: bool) -> Start:
        # So that it finds neither programs nor Python's modules in the workspace.
        blind = {"PATH": self._safe_path(start), "PYTHONSAFEPATH": "1"}
        start = replace(start, env=start.env | blind)
        if asker.is_file_tool():
            return plain.shell(start, self.plain_folder)
        if start.script is not None or self._is_in_workspace(_program_of(start)):
            self._refuse(start.name, asker, "it needs shell:execute")
        if not is_sandboxed and start.name not in READERS:
            self._refuse(start.name, asker, "with no sandbox, it needs shell:execute")
        return start

    def _record(self, owner: askers.Owner, program: str) -> bool:
        fields = {"owner": owner.name, "program": program}
        return self._can_speak() and supervisor.ask("program", fields).get("allow") is True

    def _refuse(self, program: str, asker: askers.Asker, why: str) -> NoReturn:
        self._tell("program_refused", {"program": program, "asker": asker.module, "why": why})
        raise PermissionError(errno.EACCES, f"Refused by Ouroboros: {why}", program)

    def _tell(self, kind: str, fields: dict[str, str]) -> None:
        if self._can_speak():
            supervisor.tell(kind, fields)

    def _can_speak(self) -> bool:
        """A fork shares the connection, but not the thread that reads it."""
        return os.getpid() == self._hermes

    def _safe_path(self, start: Start) -> str:
        folders = filter(os.path.isabs, os.get_exec_path(start.env))
        return os.pathsep.join(each for each in folders if not self._is_in_workspace(each))

    def _is_in_workspace(self, path: str) -> bool:
        return any(
            any(map(each.is_relative_to, self.workspace))
            and not any(map(each.is_relative_to, self.protected))
            for each in (Path(path), Path(path).resolve())
        )


def _program_of(start: Start) -> str:
    """Hermes learns from this error that a program is not installed. A launcher would hide it."""
    name = start.words[0]
    path = os.pathsep.join(os.path.join(start.cwd, each) for each in os.get_exec_path(start.env))
    if found := shutil.which(os.path.join(start.cwd, name) if "/" in name else name, path=path):
        return found
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
