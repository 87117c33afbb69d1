"""Prints what the installed Ouroboros makes of each folder of records named on the command line."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

from ouroboros.plugin.firewall import _record_matches_subject
from ouroboros.plugin.lockfile import Lockfile
from ouroboros.plugin.trust_store import TrustStore


def state_in(folder: Path) -> str:
    """Asks what the host's dispatcher asks before it launches a plugin."""
    entry = Lockfile(folder / "plugins.lock").read()["demo"]
    store = TrustStore(root=folder / "trust")
    try:
        record = store.read("demo")
        if store.is_disabled_for_subject(
            "demo",
            source_type=entry.source_type or "",
            source_identity=entry.source_identity or "",
        ):
            return "disabled"
    except ValueError:
        return "unreadable"
    holds = _record_matches_subject(
        SimpleNamespace(version=entry.version, source=SimpleNamespace(type="local_path")),
        record,
        expected_source_identity=entry.source_identity or None,
        expected_artifact_digest=entry.artifact_digest or None,
    )
    return "trusted" if holds else "installed"


print(json.dumps([state_in(Path(home) / ".ouroboros") for home in sys.argv[1:]]))
