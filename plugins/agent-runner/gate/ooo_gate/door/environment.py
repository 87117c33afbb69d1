"""Holds a confined program to the variables that the supervisor listed."""

import contextlib
import os
from dataclasses import dataclass, replace

import psutil

from .askers import Asker
from .start import Start

# Credentials that come with a scope confirmed in a chat, by the call that they last for.
_loans: dict[object, list[str]] = {}
# Marks an interpreter that Hermes keeps from call to call, with the variables of its start.
KEPT = "OOO_HERMES_KEPT"


@dataclass
class Environment:
    # Passed where Hermes would pass them.
    allowed: list[str]
    # Passed even where Hermes would strip them.
    granted: list[str]
    # Harmless settings, passed once a skill declares that it needs them.
    on_request: list[str]
    # Secrets, which a shell profile may export again.
    unset: list[str]
    # Passed in place of secrets, which the sandbox's proxy puts back.
    stand_ins: dict[str, str]
    # Those of them whose value is not passed even where there is no sandbox.
    never_whole: list[str]

    def limit(self, start: Start, asker: Asker, with_secrets: bool, is_sandboxed: bool) -> Start:
        passed = [*self.granted, *lent()] if with_secrets else []
        stand_ins = {
            name: stand_in
            for name, stand_in in self.stand_ins.items()
            if name in passed and (is_sandboxed or name in self.never_whole)
        }
        withheld = sorted(set(self.unset) - set(passed))
        # What Hermes sets for this one program stays. What it merely hands down must be listed.
        env = {
            name: value
            for name, value in start.env.items()
            if name in self.allowed or (value != os.environ.get(name) and name not in withheld)
        } | {name: os.environ[name] for name in passed if name in os.environ}
        env |= stand_ins
        if asker.outlives_calls():
            env[KEPT] = "lent" if lent() else "plain"
        start = replace(start, env=env)
        if not ((withheld or stand_ins) and start.reads_profile):
            return start
        steps = [f"unset {' '.join(withheld)}"] if withheld else []
        steps += [f"export {name}={stand_in}" for name, stand_in in stand_ins.items()]
        reset = "; ".join(steps)
        # For its first shell, Hermes reads the profile once more.
        return start.after(f"{reset}; trap '{reset}' RETURN" if "-l" in start.words else reset)


def lent() -> list[str]:
    return [name for names in list(_loans.values()) for name in names]


def lend(call: object, names: list[str], runs_code: bool) -> None:
    _loans[call] = names
    if runs_code:
        _end_interpreters("plain")


def take_back(*calls: object) -> None:
    """With no call, from all."""
    if [_loans.pop(call) for call in calls or list(_loans) if call in _loans]:
        _end_interpreters("lent")


def _end_interpreters(kind: str) -> None:
    """Hermes starts another for the next call."""
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.Error, ProcessLookupError):
            if child.environ().get(KEPT) == kind:
                os.killpg(child.pid, 9)
                # Hermes collects it. It must find it dead.
                os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
