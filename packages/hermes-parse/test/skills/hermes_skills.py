"""Prints the real Hermes's reading of the skills in $HERMES_HOME."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from agent import skill_utils
from agent.skill_bundles import scan_bundles
from agent.skill_commands import scan_skill_commands
from agent.skill_preprocessing import _INLINE_SHELL_RE
from hermes_cli.commands import COMMAND_REGISTRY
from tools import skills_tool
from tools.blueprints import BlueprintError, parse_blueprint
from tools.skills_tool import _find_all_skills, _get_required_environment_variables, skill_view

# The answer must not depend on whether the tests run in a container.
skill_utils._ENV_DETECT_CACHE.update(kanban=False, docker=False, s6=False)


def read_text(file: Path) -> str:
    """Later releases have a lenient reader of their own."""
    reader = getattr(skills_tool, "_read_skill_text", None)
    return str(reader(file)) if reader else file.read_text(encoding="utf-8")


def look_up(reference: str) -> str:
    """What `skill_view` does with a reference: the folder loaded, or the kind of refusal."""
    reply = json.loads(skill_view(reference, preprocess=False))
    if reply["success"]:
        return reply["skill_dir"] or "flat file"
    if "matches" in reply:
        return "ambiguous"
    is_missing = any(words in reply["error"] for words in ("not found", "Skill name", "namespace"))
    return "missing" if is_missing else "refused"


def blueprint_of(text: str) -> dict[str, Any] | None:
    try:
        blueprint = parse_blueprint(text)
    except BlueprintError:
        return None
    return blueprint and asdict(blueprint)


def variables_of(frontmatter: dict[str, Any]) -> list[str]:
    try:
        return [entry["name"] for entry in _get_required_environment_variables(frontmatter)]
    except TypeError:
        return []


def read(file: Path) -> dict[str, Any]:
    try:
        text = read_text(file)
    except UnicodeDecodeError:
        text = ""
    frontmatter, _ = skill_utils.parse_frontmatter(text)
    return {
        "file": str(file),
        "frontmatter": frontmatter,
        "variables": variables_of(frontmatter),
        "config_keys": [
            entry["key"] for entry in skill_utils.extract_skill_config_vars(frontmatter)
        ],
        "inline_shell": [command.strip() for command in _INLINE_SHELL_RE.findall(text)],
        "blueprint": blueprint_of(text),
    }


def account(references: list[str]) -> dict[str, Any]:
    roots = skill_utils.get_all_skills_dirs()
    files = [
        file for root in roots for file in skill_utils.iter_skill_index_files(root, "SKILL.md")
    ]
    return {
        "skills": [read(file) for file in files],
        "listing": _find_all_skills(),
        "commands": {key: entry["skill_md_path"] for key, entry in scan_skill_commands().items()},
        "bundles": {key: entry["skills"] for key, entry in scan_bundles().items()},
        "built_in": [name for each in COMMAND_REGISTRY for name in (each.name, *each.aliases)],
        "lookups": {reference: look_up(reference) for reference in references},
    }


print(json.dumps(account(json.loads(input())), default=str))
