"""Makes the session's copy of the reviewed skills the only skills that Hermes can find."""

import os
from pathlib import Path

from .patching import wrap


def use_only(copy: Path) -> None:
    from tools import skills_tool

    skills = copy / "skills"
    skills_tool.SKILLS_DIR = skills
    os.environ["HERMES_BUNDLES_DIR"] = str(copy / "skill-bundles")
    for module in ("agent.skill_utils", "agent.prompt_builder"):
        wrap(f"{module}:get_skills_dir", lambda _original: skills)
    wrap("agent.skill_utils:get_external_skills_dirs", lambda _original: [])
    # The index of the installed skills, which must be neither read nor replaced.
    wrap("agent.prompt_builder:_skills_prompt_snapshot_path", lambda _original: copy / "index.json")
    if skills_tool._skills_dir() != skills:
        raise LookupError("it would not take its skills from the reviewed copy")
