"""Has Hermes seed a home with the skills in the first folder, and record the second as a hub's."""

import json
import os
import shutil
import sys
from pathlib import Path

home = Path.home() / ".hermes"
os.environ.update(HERMES_HOME=str(home), HERMES_BUNDLED_SKILLS=sys.argv[1])

from tools.skills_guard import content_hash  # noqa: E402
from tools.skills_sync import sync_skills  # noqa: E402

sync_skills(quiet=True)
installed = shutil.copytree(sys.argv[2], home / "skills" / "fetched")
record = {"install_path": "fetched", "content_hash": content_hash(installed)}
(home / "skills" / ".hub").mkdir(exist_ok=True)
(home / "skills" / ".hub" / "lock.json").write_text(json.dumps({"installed": {"fetched": record}}))
(home / "config.yaml").touch()
print(json.dumps(str(home)))
