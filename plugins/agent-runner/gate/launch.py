"""The subcommand that the supervisor starts: introduce Hermes, arm the gate, then run Hermes."""

import contextlib
import json
import os
import re
import resource
import sys
from pathlib import Path
from typing import Any

from . import agent_loop, chat, confinement, gateway, hooks, reviewed, trial, usage
from .channel import supervisor
from .commands import CommandEnvironment
from .job import Job
from .patching import wrap

# Hermes takes this folder for its bundled plugins. At first it holds only the gate.
OVERLAY = Path(__file__).parent.parent
# RLIMIT_LOCKS has no effect and every descendant inherits it, so it can carry the launch's mark.
UNUSED_LIMIT = 10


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
        arguments = _prepare(invitation.get("stock_plugins"))
    except Exception as error:
        supervisor.ask("incompatible", {"problem": f"{error} ({type(error).__name__})"})
        raise
    from hermes_cli.main import main

    sys.argv[1:] = arguments
    main()


def _prepare(stock_plugins: str | None) -> list[str]:
    plan = _ask_or_exit("hello", _introduction())
    for name, value in plan["variables"].items():
        os.environ.setdefault(name, value)
    _restore_stock_plugins(stock_plugins)
    if plan["reviewed"]:
        reviewed.use_only(Path(plan["reviewed"]))

    import cli
    from gateway.session_context import declare_stateless_channel

    if plan["purpose"] == "chat":
        chat.prepare()
    elif plan["purpose"] == "gateway":
        gateway.prepare()
    else:
        # Otherwise subagents go to the background, and the end of the turn cuts them off.
        declare_stateless_channel()
        agent_loop.fail_when_giving_up()
    # A worktree is outside the granted folder, and Hermes deletes its uncommitted work at exit.
    cli.CLI_CONFIG["worktree"] = False
    # A resumed conversation would go back to its old folder, even with --no-restore-cwd.
    wrap("cli:HermesCLI._restore_session_cwd", lambda *_rest, **_named: None)
    CommandEnvironment(**plan["commands"]).enforce()
    agent_loop.enforce()
    usage.count_side_calls()
    _report_unknown_toolsets(plan["toolsets"], cli.CLI_CONFIG.get("mcp_servers") or {})
    backend = hooks.place("default")["backend"]
    host = os.environ.get("TERMINAL_SSH_HOST") if backend == "ssh" else None
    _confine(backend, plan["caches"])
    _ask_or_exit("armed", {"backend": backend, "backend_host": host})

    prompt = Job(**plan["job"]).start(plan["prompt"]) if plan["job"] else plan["prompt"]
    # Only now, since a bundle's skills can run inline shell.
    prompt = _with_bundles(prompt, plan["bundles"])
    if plan["purpose"] == "turn":
        return [*plan["arguments"], f"--query={prompt}"]
    chat.waiting_messages.extend([prompt] if prompt else [])
    return list(plan["arguments"])


def _report_unknown_toolsets(names: list[str], servers: dict[str, object]) -> None:
    """Hermes warns on its own output, which nobody reads, and runs without them."""
    from toolsets import validate_toolset

    if unknown := [name for name in names if name not in servers and not validate_toolset(name)]:
        supervisor.tell("toolsets_unknown", {"names": unknown})


def _confine(backend: object, caches: list[str]) -> None:
    from hermes_constants import get_hermes_home

    # The sandbox can show only the folders that exist when it opens.
    for name in caches:
        (get_hermes_home() / name).mkdir(parents=True, exist_ok=True)
    interpreters = [sys.prefix, sys.base_prefix]
    sandbox = _ask_or_exit("sandbox", {"backend": backend, "interpreters": interpreters})
    if sandbox["launcher"]:
        confinement.enforce(sandbox["launcher"])
        if sandbox["trial"]:
            supervisor.tell("routes_tried", {"confined": trial.try_routes(sandbox["trial"])})


def _ask_or_exit(kind: str, fields: dict[str, object]) -> dict[str, Any]:
    reply = supervisor.ask(kind, fields)
    if reply.get("allow") is not True:
        sys.exit(0)
    return reply


def _introduction() -> dict[str, object]:
    import hermes_cli
    from hermes_cli import auth, config
    from hermes_constants import get_hermes_home
    from tools.environments.local import _HERMES_PROVIDER_ENV_BLOCKLIST

    written = json.dumps(config.read_raw_config(), default=str)
    referenced = re.findall(r'(?:\$\{(?:env:)?|_env": ")(\w+)', written)
    providers = [name for each in auth.PROVIDER_REGISTRY.values() for name in each.api_key_env_vars]
    return {
        "version": hermes_cli.__version__,
        "install": _install(),
        "home": get_hermes_home(),
        "config": config.load_config(),
        "environment": dict(os.environ),
        "provider_keys": [*providers, "OPENROUTER_API_KEY", "OPENAI_API_KEY", *referenced],
        "wanted": sorted({*_HERMES_PROVIDER_ENV_BLOCKLIST, *config.OPTIONAL_ENV_VARS, *referenced}),
    }


def _install() -> Path:
    import hermes_cli

    return Path(hermes_cli.__file__).resolve().parent.parent


def _restore_stock_plugins(folder: str | None) -> None:
    from hermes_cli.plugins import discover_plugins

    for entry in Path(folder or _install() / "plugins").iterdir():
        (OVERLAY / entry.name).symlink_to(entry)
    discover_plugins(force=True)


def _with_bundles(prompt: str, bundles: list[str]) -> str:
    """Builds the message that `/BUNDLE prompt` would, since one-shot mode has no slash commands."""
    for name in bundles:
        from agent.skill_bundles import build_bundle_invocation_message, resolve_bundle_command_key

        key = resolve_bundle_command_key(name)
        built = build_bundle_invocation_message(key, prompt) if key else None
        if not built:
            sys.exit(f"Error: Unknown or empty bundle: {name}. See `hermes bundles list`.")
        prompt = built[0]
    return prompt
