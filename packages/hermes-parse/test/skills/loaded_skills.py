"""Prints which skills Hermes lists and loads in each of several homes, and in its project."""

import json
import os
from pathlib import Path
from typing import Any

from tools import skills_tool


def look_up(reference: str) -> str:
    reply = json.loads(skills_tool.skill_view(reference, preprocess=False))
    if reply["success"]:
        return str(reply["skill_dir"])
    if "matches" in reply:
        return "ambiguous"
    return "missing" if "not found" in reply["error"] else "refused"


def account(home: str, references: list[str]) -> dict[str, Any]:
    os.environ["HERMES_HOME"] = home
    skills_tool._SKILLS_CACHE.clear()
    os.chdir(home)
    listed = sorted(skill["name"] for skill in skills_tool._find_all_skills())
    at_home = [look_up(reference) for reference in references]
    os.chdir(Path(home, "plot"))
    return {"listed": listed, "at_home": at_home, "in_project": list(map(look_up, references))}


question = json.loads(input())
print(json.dumps([account(home, question["references"]) for home in question["homes"]]))
