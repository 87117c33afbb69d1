"""A program that is about to start."""

import os
import re
from dataclasses import dataclass, replace
from itertools import takewhile

SHELLS = {"sh", "bash", "dash", "zsh", "ksh", "mksh"}


@dataclass(frozen=True)
class Start:
    words: list[str]
    env: dict[str, str]
    cwd: str
    # False for a program that stays as its owner set it up.
    is_confined: bool = False

    @property
    def script(self) -> str | None:
        """The text that it hands to a shell."""
        index = self._script_index()
        return self.words[index] if index else None

    @property
    def reads_profile(self) -> bool:
        return any(
            re.fullmatch(r"-\w*[li]\w*", each) for each in self.words[: self._script_index()]
        )

    @property
    def name(self) -> str:
        """For the record, which holds no arguments: they can be secrets."""
        return os.path.basename(self.words[0])

    def after(self, prelude: str) -> "Start":
        words, index = list(self.words), self._script_index()
        words[index] = f"{prelude}; {words[index]}"
        return replace(self, words=words)

    def _script_index(self) -> int:
        options = takewhile(lambda word: word.startswith("-"), self.words[1:-1])
        flags = options if self.name in SHELLS else ()
        return next((at for at, each in enumerate(flags, 2) if re.fullmatch(r"-\w*c\w*", each)), 0)
