"""What Hermes loads. It imports a plugin anew at each discovery, so the gate lives apart."""

import importlib.util
import sys
from pathlib import Path
from typing import Any

GATE = "ooo_gate"


def register(context: Any) -> None:
    if GATE not in sys.modules:
        source = Path(__file__).with_name(GATE) / "__init__.py"
        spec = importlib.util.spec_from_file_location(GATE, source)
        assert spec and spec.loader
        sys.modules[GATE] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[GATE])
    sys.modules[GATE].register(context)
