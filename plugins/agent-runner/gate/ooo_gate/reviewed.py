"""Makes the session's copy of the reviewed skills the only skills that Hermes can find."""

import os
from pathlib import Path
from typing import Any

from . import seams

NO_OTHER_FOLDERS = {"external_dirs": None, "create_dir": None, "project_discovery": False}


def use_only(copy: Path) -> None:
    skills = copy / "skills"
    os.environ["HERMES_BUNDLES_DIR"] = str(copy / "skill-bundles")
    seams.replace("skills_constant", skills)
    seams.wrap("skills_folder", lambda _original: skills)
    seams.wrap("skills_settings", _without_other_folders)
    seams.find("forget_skill_folders")()
    of_project = seams.find("project_skill_folders") or list
    if [*of_project(), *seams.find("skill_folders")()] != [skills]:
        raise LookupError("it would not take its skills from the reviewed copy alone")


def _without_other_folders(load: Any) -> dict[str, object]:
    config = load()
    settings = config.get("skills")
    return {**config, "skills": (settings if isinstance(settings, dict) else {}) | NO_OTHER_FOLDERS}
