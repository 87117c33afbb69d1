"""What a kind of launch needs of Hermes. One that is not listed is readied as a turn is."""

from collections.abc import Callable
from typing import NamedTuple

from .. import seams
from ..channel import supervisor
from . import chat, gateway


def _prepare_turn() -> None:
    # Otherwise subagents go to the background, and the end of the turn cuts them off.
    seams.find("wait_for_subagents")()


def _prepare_check() -> None:
    _prepare_turn()
    supervisor.tell("seams_missing", {"seams": seams.missing()})


class Mode(NamedTuple):
    before_door: Callable[[], None] = lambda: None
    prepare: Callable[[], None] = _prepare_turn
    # Hands Hermes the prompt, and gives the arguments that this takes.
    hand_over: Callable[[str], list[str]] = lambda prompt: [f"--query={prompt}"]


MODES = {
    "chat": Mode(prepare=chat.prepare, hand_over=chat.send_first),
    "gateway": Mode(gateway.refuse_a_second, gateway.prepare, hand_over=lambda _prompt: []),
    "check": Mode(prepare=_prepare_check),
}
