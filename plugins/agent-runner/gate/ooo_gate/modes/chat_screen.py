"""What the gate adds to Hermes's screen. The words are the supervisor's."""

import contextlib
import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable
from typing import Any, TextIO

from .. import seams
from ..channel import supervisor

YELLOW, RESET = "\x1b[33m", "\x1b[0m"

_words: dict[str, Any] = {}
_prompt: list[str] = []


def interface() -> Any:
    return seams.find("plugin_manager")()._cli_ref


def refresh() -> dict[str, Any]:
    """The grant changes with an answer, and with trust."""
    _words.update(supervisor.ask("chat_words", {}))
    return _words


def say(*lines: str) -> None:
    seams.find("print")("\n".join(f"{YELLOW}{row}{RESET}" for row in wrapped(lines)))


def wrapped(lines: Iterable[str]) -> list[str]:
    """A line of a call keeps its margin, however it is broken."""
    width = max(os.get_terminal_size(1).columns - 1, 20)
    rows = []
    for line in lines:
        margin = "    │ " if line.startswith("  │ ") else "      "
        rows += textwrap.wrap(f"  {line}", width, subsequent_indent=margin, break_on_hyphens=False)
    return rows


def show_prompt(lines: list[str]) -> None:
    if lines == _prompt:
        return
    is_new = not _prompt
    _prompt[:] = lines
    app = getattr(interface(), "_app", None)
    if app and app.loop:
        if is_new:
            app.loop.call_soon_threadsafe(app.output.bell)
        app.invalidate()
    elif is_new:
        # A reviewed job's script runs before there is an interface.
        say(*lines)


def widgets(original: Callable[[object], list[object]], cli: object) -> list[object]:
    """Above Hermes's status bar: the open question, and a line with the grant."""
    from prompt_toolkit.application import get_app
    from prompt_toolkit.filters import Condition
    from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, Window

    refresh()
    question = Window(
        FormattedTextControl(lambda: " " + "\n   ".join(_prompt)),
        style="bold fg:ansiyellow",
        wrap_lines=True,
        dont_extend_height=True,
    )
    bar = FormattedTextControl(lambda: _bar(get_app().output.get_size().columns))
    return [
        *original(cli),
        ConditionalContainer(question, Condition(lambda: bool(_prompt))),
        Window(bar, height=1, style="fg:ansicyan"),
    ]


def _bar(columns: int) -> str:
    scopes = _words["scopes"]
    for shown in range(len(scopes), -1, -1):
        more = ["…"] if shown < len(scopes) else []
        line = f" {_words['bar']} · /grant: {' '.join([*scopes[:shown], *more])}"
        if len(line) < columns:
            break
    return line


def with_our_resume(original: Callable[..., object], *rest: object, **named: object) -> object:
    """The commands that Hermes advises would carry the conversation on with no gate."""
    with contextlib.redirect_stdout(_Advice(sys.stdout, _words.get("resume", "ooo-hermes chat"))):
        return original(*rest, **named)


class _Advice:
    def __init__(self, output: TextIO, command: str) -> None:
        self._output, self._command = output, command

    def write(self, text: str) -> int:
        if not text.lstrip().startswith("hermes -c "):
            self._output.write(re.sub(r"\bhermes --resume .*", lambda _: self._command, text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._output, name)
