"""Fits Hermes's messaging gateway to a supervised launch: what would pass the gate asks first."""

import os
from typing import Any

from . import deliveries, scheduler
from .channel import supervisor
from .patching import wrap

RUNNER = "gateway.run:GatewayRunner"


def prepare() -> None:
    running = _running_gateway()
    # Other profiles have their own homes, which this grant knows nothing about.
    os.environ["GATEWAY_MULTIPLEX_PROFILES"] = "false"
    from gateway import config, run

    platforms = config.load_gateway_config().platforms
    enabled = [platform.value for platform, settings in platforms.items() if settings.enabled]
    found = {"running": running, "platforms": enabled, "proxied": _is_proxied(run)}
    plan = supervisor.ask("gateway_found", found)
    if plan.get("allow") is not True:
        raise SystemExit(0)
    if os.environ.get("TERMINAL_ENV", "local") == "local":
        # The gateway would otherwise work in the user's home folder.
        os.environ["TERMINAL_CWD"] = os.getcwd()

    wrap(f"{RUNNER}._create_adapter", _create_adapter)
    wrap(f"{RUNNER}._update_platform_runtime_status", _report_state)
    wrap(f"{RUNNER}.start", _start)
    wrap(f"{RUNNER}._get_proxy_url", lambda *_: None)
    # The dispatcher's workers, and a gateway that restarts itself, are processes with no gate.
    wrap(f"{RUNNER}._kanban_dispatcher_watcher", _do_nothing)
    wrap(f"{RUNNER}._launch_detached_restart_command", _do_nothing)
    wrap(f"{RUNNER}._handle_restart_command", _refuse_restart)
    wrap(f"{RUNNER}._handle_update_command", _refuse_restart)
    deliveries.enforce()
    scheduler.enforce(runs_jobs=plan["runs_jobs"])


def _running_gateway() -> str | None:
    from gateway.status import get_running_pid
    from hermes_cli import gateway

    if pid := get_running_pid():
        return f"process {pid}"
    try:
        gateway._guard_named_profile_under_multiplexer()
        gateway._guard_supervised_gateway_conflict()
    except SystemExit:
        return "as a service, or as part of the default profile's"
    return None


def _is_proxied(run: Any) -> bool:
    return bool(run.GatewayRunner._get_proxy_url(None))


def _create_adapter(create: Any, runner: object, platform: Any, *rest: object) -> Any:
    if supervisor.ask("platform", {"name": platform.value}).get("allow") is not True:
        return None
    adapter = create(runner, platform, *rest)
    if adapter is None:
        problem = "Hermes lacks its packages or settings; see its logs/gateway.log"
        state = {"name": platform.value, "state": "unavailable", "problem": problem}
        supervisor.tell("platform_state", state)
    else:
        deliveries.record(adapter, platform.value)
    return adapter


def _report_state(update: Any, runner: object, name: str, **named: Any) -> None:
    update(runner, name, **named)
    if state := named.get("platform_state"):
        problem = named.get("error_message")
        supervisor.tell("platform_state", {"name": name, "state": state, "problem": problem})


async def _start(start: Any, runner: Any) -> Any:
    result = await start(runner)
    if result and not runner.should_exit_cleanly:
        supervisor.tell("gateway_started", {})
    return result


async def _do_nothing(*_rest: object) -> None:
    return None


async def _refuse_restart(*_rest: object) -> str:
    return "Ouroboros supervises this gateway, so only its owner can restart or update it."
