"""Fits Hermes's messaging gateway to a supervised launch: what would pass the gate asks first."""

import os
import threading
import time
from typing import Any

from hermes_constants import get_hermes_home

from .. import plugin, scheduler, seams
from ..channel import supervisor
from . import deliveries

# Each would leave a gateway with no gate.
REFUSED_COMMANDS = {"restart", "update"}
REFUSAL = "Ouroboros supervises this gateway, so only its owner can restart or update it."
STATUS_SECONDS = 0.25

_connecting: set[str] = set()


def refuse_a_second() -> None:
    """Before the door closes, since no sandbox shows the system's services."""
    if running := _find_running():
        supervisor.ask("gateway_running", {"running": running})
        raise SystemExit(0)


def _find_running() -> str | None:
    from gateway.status import get_running_pid

    if pid := get_running_pid():
        return f"process {pid}"
    try:
        if decide := seams.find("host_gateway"):
            if decide(get_hermes_home()).outcome != "start":
                return "as the gateway of all this home's profiles"
        elif guard := seams.find("profile_guard"):
            guard()
        seams.find("service_guard")()
    except SystemExit:
        return "as a service, or as part of the default profile's"
    return None


def prepare() -> None:
    # First, since importing the gateway reads the home's .env again.
    seams.wrap("adapter", _create_adapter)
    # Other profiles have their own homes, which this grant knows nothing about.
    os.environ["GATEWAY_MULTIPLEX_PROFILES"] = "false"
    seams.wrap("profiles", lambda profiles, *_rest, **_named: profiles(multiplex=False))
    # The dispatcher's workers are processes with no gate.
    os.environ["HERMES_KANBAN_DISPATCH_IN_GATEWAY"] = "0"

    plan = supervisor.ask("gateway_found", _configuration())
    if plan.get("allow") is not True:
        raise SystemExit(0)
    if os.environ.get("TERMINAL_ENV", "local") == "local":
        # The gateway would otherwise work in the user's home folder.
        os.environ["TERMINAL_CWD"] = os.getcwd()
    plugin.register(_register_refusal)
    deliveries.enforce()
    scheduler.keep_time(runs_jobs=plan["runs_jobs"])
    threading.Thread(target=_report_states, args=(_status(),), daemon=True).start()


def _configuration() -> dict[str, object]:
    from gateway.config import load_gateway_config
    from hermes_cli.config import load_config

    platforms = load_gateway_config().platforms
    proxy = os.getenv("GATEWAY_PROXY_URL") or (load_config().get("gateway") or {}).get("proxy_url")
    return {
        "platforms": [each.value for each, settings in platforms.items() if settings.enabled],
        "proxied": bool(proxy),
    }


def _create_adapter(create: Any, runner: object, platform: Any, *rest: object) -> Any:
    if supervisor.ask("platform", {"name": platform.value}).get("allow") is not True:
        return None
    adapter = create(runner, platform, *rest)
    if adapter is None:
        problem = "Hermes lacks its packages or settings; see its logs/gateway.log"
        state = {"name": platform.value, "state": "unavailable", "problem": problem}
        supervisor.tell("platform_state", state)
    else:
        _connecting.add(platform.value)
        deliveries.record(adapter, platform.value)
    return adapter


def _register_refusal(context: Any) -> None:
    def rewrite(event: Any, **_payload: object) -> dict[str, str] | None:
        is_refused = event.get_command() in REFUSED_COMMANDS
        return {"action": "rewrite", "text": "/supervised"} if is_refused else None

    # As a command, the refusal goes only to those who may talk to this gateway.
    context.register_command("supervised", lambda _arguments: REFUSAL, "Who runs this gateway")
    context.register_hook("pre_gateway_dispatch", rewrite)


def _status() -> dict[str, Any]:
    from gateway.status import read_runtime_status

    return read_runtime_status() or {}


def _report_states(seen: dict[str, Any]) -> None:
    """`seen` starts as what an earlier gateway left in Hermes's status file."""
    has_started = False
    while True:
        time.sleep(STATUS_SECONDS)
        status = _status()
        for name, entry in status.get("platforms", {}).items():
            if name in _connecting and entry != seen.get("platforms", {}).get(name):
                state = {"state": str(entry.get("state")), "problem": entry.get("error_message")}
                supervisor.tell("platform_state", {"name": name, **state})
        is_up = status.get("gateway_state") in ("running", "degraded")
        if is_up and status.get("pid") == os.getpid() and not has_started:
            has_started = True
            supervisor.tell("gateway_started", {})
        seen = status
