"""The subcommand that the supervisor starts: introduce Hermes, arm the gate, then run Hermes."""

import contextlib
import functools
import json
import os
import resource
import sys
from pathlib import Path
from typing import Any

from hermes_cli.config import load_config
from hermes_constants import get_hermes_home

from . import (
    conversation,
    hooks,
    offer,
    reviewed,
    scheduler,
    seams,
    shell,
    tool_calls,
    trial,
    usage,
)
from .channel import supervisor
from .door import Door
from .door.askers import Owners
from .door.environment import Environment
from .introduction import INSTALL, introduce
from .job import Job
from .modes import MODES, Mode

# Hermes takes this folder for its bundled plugins. At first it holds only the gate.
OVERLAY = Path(__file__).parents[2]
# RLIMIT_LOCKS has no effect and every descendant inherits it, so it can carry the launch's mark.
UNUSED_LIMIT = 10

Plan = dict[str, Any]


def start() -> None:
    # The token works once, and the supervisor stops listening when it has been used.
    invitation = json.loads(os.environ.pop("OOO_HERMES_GATE"))
    supervisor.connect(invitation["socket"], Path(invitation["hung_marker"]))
    supervisor.tell("token", {"token": invitation["token"]})
    if sys.platform == "linux":
        _, ceiling = resource.getrlimit(UNUSED_LIMIT)
        with contextlib.suppress(ValueError):
            resource.setrlimit(UNUSED_LIMIT, (int(os.environ["OOO_HERMES_LAUNCH"]), ceiling))
    try:
        plan = _ask_or_exit("hello", introduce())
        job = plan["job"] and Job(**plan["job"])
        mode = MODES.get(plan["mode"], Mode())
        _arm(plan, mode, job)
        arguments = [*plan["arguments"], *mode.hand_over(_prompt(plan, job))]
    except Exception as error:
        supervisor.ask("incompatible", {"problem": f"{error} ({type(error).__name__})"})
        raise
    from hermes_cli.main import main

    sys.argv[1:] = arguments
    main()


def _arm(plan: Plan, mode: Mode, job: Job | None) -> None:
    for name, value in plan["variables"].items():
        os.environ.setdefault(name, value)
    mode.before_door()
    door = _close_door(plan)
    _restore_stock_plugins()
    if plan["reviewed"]:
        reviewed.use_only(Path(plan["reviewed"]))
    _settle_settings(plan["toolsets"])
    mode.prepare()
    if plan["reaches_jobs"]:
        scheduler.guard_runs()
    shell.prepare(door.environment, door.has_shell)
    conversation.follow(job.take_answer if job else None)
    conversation.announce_endings()
    hooks.never_skip()
    offer.follow_grant()
    tool_calls.judge_last()
    usage.count_side_calls()

    backend = seams.find("backend")("default")
    door.owners.is_remote = backend != "local"
    sandbox = _ask_or_exit("backend", {"name": backend})
    # A fork could not ask.
    door.launcher()
    if sandbox.get("is_confined"):
        shell.follow_into_tmp()
    if sandbox.get("trial"):
        supervisor.tell("routes_tried", {"confined": trial.try_routes(sandbox["trial"])})
    host = os.environ.get("TERMINAL_SSH_HOST") if backend == "ssh" else None
    _ask_or_exit("armed", {"backend": backend, "backend_host": host, "veto": trial.round_trip()})


def _close_door(plan: Plan) -> Door:
    # The sandbox can show only the folders that exist when it opens.
    for name in plan["caches"]:
        (get_hermes_home() / name).mkdir(parents=True, exist_ok=True)
    gate = {"python": sys.executable, "folder": Path(__file__).parents[1]}
    interpreters = [sys.prefix, sys.base_prefix]
    terms = supervisor.ask("door", {"interpreters": interpreters, "gate": gate})["terms"]
    door = Door(
        **terms,
        owners=Owners(str(get_hermes_home()), load_config()),
        environment=Environment(**plan["commands"]),
        launcher=functools.cache(lambda: _ask_or_exit("launcher", {})["launcher"]),
    )
    door.close()
    return door


def _restore_stock_plugins() -> None:
    for entry in Path(os.environ.pop("OOO_HERMES_PLUGINS", "") or INSTALL / "plugins").iterdir():
        (OVERLAY / entry.name).symlink_to(entry)
    seams.find("discover_plugins")(force=True)


def _settle_settings(toolsets: list[str]) -> None:
    # The approvals read this once, as they load. After that it would only raise a warning.
    seams.find("approvals")
    os.environ.pop("HERMES_YOLO_MODE", None)
    settings = seams.find("settings")
    # A worktree is outside the granted folder, and Hermes deletes its uncommitted work at exit.
    settings["worktree"] = False
    # A resumed conversation would go back to its old folder, even with --no-restore-cwd.
    seams.wrap("restore_folder", lambda *_rest, **_named: None)
    # Hermes warns of these on its own output, which nobody reads, and runs without them.
    servers, is_toolset = settings.get("mcp_servers") or {}, seams.find("is_toolset") or bool
    if unknown := [name for name in toolsets if name not in servers and not is_toolset(name)]:
        supervisor.tell("toolsets_unknown", {"names": unknown})


def _prompt(plan: Plan, job: Job | None) -> str:
    """Only once the gate is armed, since a job's script and a bundle's skills can run shell."""
    prompt: str = job.start(plan["prompt"]) if job else plan["prompt"]
    for name in plan["bundles"]:
        prompt = _with_bundle(name, prompt)
    return prompt


def _with_bundle(name: str, prompt: str) -> str:
    """Builds the message that `/BUNDLE prompt` would, since one-shot mode has no slash commands."""
    key = seams.find("bundle_key")(name)
    if built := key and seams.find("bundle_message")(key, prompt):
        return str(built[0])
    sys.exit(f"Error: Unknown or empty bundle: {name}. See `hermes bundles list`.")


def _ask_or_exit(kind: str, fields: dict[str, object]) -> Plan:
    reply = supervisor.ask(kind, fields)
    if reply.get("allow") is not True:
        sys.exit(0)
    return reply
