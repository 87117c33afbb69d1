"""Every name of Hermes's that the gate uses and that is no public API. Nothing else names one."""

import functools
import importlib
import inspect
import sys
from collections.abc import Callable
from typing import Any, NamedTuple


class Seam(NamedTuple):
    # `module:name`, and then where other releases have it. The first that is there counts.
    places: str
    # The launches that cannot start without it. With none, the gate does without.
    needed_by: str = "all"


NONE = ""

WRAPPED = {
    "conversation": Seam("run_agent:AIAgent.run_conversation"),
    "build_request": Seam("run_agent:AIAgent._build_api_kwargs"),
    "hook_seconds": Seam("hermes_cli.plugins:_resolve_hook_callback_timeout", NONE),
    "restore_folder": Seam("cli:HermesCLI._restore_session_cwd"),
    "shell_script": Seam("tools.environments.base:BaseEnvironment._wrap_command"),
    "shell_folder": Seam("tools.environments.base:BaseEnvironment._extract_cwd_from_output", NONE),
    "end_process": Seam("tools.process_registry:ProcessRegistry.kill_process", NONE),
    "has_variable": Seam("tools.skills_tool:_is_env_var_persisted"),
    "ask_for_variables": Seam("tools.skills_tool:_capture_required_environment_variables"),
    # Without it, the public hook judges each call, though before other plugins have had a say.
    "other_plugins": Seam(
        "hermes_cli.plugins:_dispatch_pre_tool_call_hooks"
        " hermes_cli.plugins:resolve_pre_tool_block",
        NONE,
    ),
    # Only where Hermes has no hook for side calls.
    "side_call": Seam("agent.aux_accounting:record_aux_usage", NONE),
    "browser_backend": Seam("tools.browser_use_cli:get_browser_backend", NONE),
    "yolo_badge": Seam("cli:HermesCLI._is_session_yolo_active", NONE),
    "yolo_command": Seam("cli:HermesCLI._toggle_yolo", NONE),
    "widgets": Seam("cli:HermesCLI._get_extra_tui_widgets", "chat"),
    "exit_advice": Seam("cli:HermesCLI._print_exit_summary", NONE),
    "save_advice": Seam("cli:HermesCLI.save_conversation", NONE),
    "longest_answer": Seam(
        "tools.approval_human_wait:human_wait_ceiling tools.approval:human_wait_ceiling", NONE
    ),
    "skills_folder": Seam("hermes_constants:get_skills_dir", "--from"),
    "skills_settings": Seam("agent.skill_utils:_load_raw_config", "--from"),
    "run_job": Seam("cron.scheduler:run_one_job"),
    "job_terminal": Seam("tools.terminal_scope:build_profile_terminal_scope", NONE),
    "monitor_source": Seam("cron.monitor:_run_monitor_source", NONE),
    "monitor_recall": Seam("cron.monitor:_read_last_output", NONE),
    "monitor_remember": Seam("cron.monitor:_persist_monitor_state", NONE),
    "due_jobs": Seam("cron.scheduler:get_due_jobs", "gateway"),
    "scheduler": Seam("cron.scheduler_provider:resolve_cron_scheduler", "gateway"),
    "profiles": Seam("hermes_cli.profiles:profiles_to_serve", "gateway"),
    "adapter": Seam("gateway.run:GatewayRunner._create_adapter", "gateway"),
    "attachment": Seam("gateway.platforms.base:validate_media_delivery_path", "gateway"),
    "send": Seam("tools.send_message_tool:_send_to_platform", "gateway"),
}

USED = {
    "version": Seam("hermes_cli.version_info:get_version_info", NONE),
    "discover_plugins": Seam("hermes_cli.plugins:discover_plugins"),
    "hook_names": Seam("hermes_cli.plugins:VALID_HOOKS"),
    "call_tool": Seam("model_tools:handle_function_call"),
    "call_model": Seam("hermes_cli.middleware:run_llm_execution_middleware"),
    "providers": Seam("hermes_cli.auth:PROVIDER_REGISTRY"),
    "provider_variables": Seam("tools.environments.local:_HERMES_PROVIDER_ENV_BLOCKLIST"),
    "approvals": Seam("tools.approval:_YOLO_MODE_FROZEN"),
    "settings": Seam("cli:CLI_CONFIG"),
    "wait_for_subagents": Seam("gateway.session_context:declare_stateless_channel"),
    "backend": Seam(
        "tools.file_tools_paths:_terminal_env_type_for_task"
        " tools.file_tools:_terminal_env_type_for_task"
    ),
    "folder": Seam(
        "tools.file_tools_paths:_authoritative_workspace_root"
        " tools.file_tools:_authoritative_workspace_root"
    ),
    "shell": Seam(
        "tools.terminal_tool_lifecycle:get_active_env tools.terminal_tool:get_active_env"
    ),
    "terminal_key": Seam(
        "tools.approval_context:get_current_session_key tools.approval:get_current_session_key"
    ),
    "linters": Seam("tools.file_operations_lint:LINTERS tools.file_operations:LINTERS"),
    "is_toolset": Seam("toolsets:validate_toolset", NONE),
    "token_counts": Seam("agent.usage_pricing:normalize_usage", NONE),
    "usage": Seam("agent.usage_pricing:CanonicalUsage", NONE),
    "price": Seam("agent.usage_pricing:estimate_usage_cost", NONE),
    "inline_shell": Seam("agent.skill_preprocessing:run_inline_shell", NONE),
    "bundle_key": Seam("agent.skill_bundles:resolve_bundle_command_key", "--bundle"),
    "bundle_message": Seam("agent.skill_bundles:build_bundle_invocation_message", "--bundle"),
    "plugin_manager": Seam("hermes_cli.plugins:get_plugin_manager", "chat"),
    "stop_the_clock": Seam(
        "tools.approval_human_wait:human_wait_window tools.approval:human_wait_window", NONE
    ),
    "print": Seam("cli:_cprint", "chat"),
    "skills_constant": Seam("tools.skills_tool:SKILLS_DIR", "--from"),
    "forget_skill_folders": Seam("agent.skill_utils:_external_dirs_cache_clear", "--from"),
    "skill_folders": Seam("agent.skill_utils:get_all_skills_dirs", "--from"),
    "project_skill_folders": Seam("agent.skill_utils:get_project_skills_dirs", NONE),
    "job_wakes": Seam("cron.scheduler:_parse_wake_gate", "--job"),
    "job_prompt": Seam("cron.scheduler:_build_job_prompt", "--job"),
    "job_prompt_refusal": Seam("cron.scheduler:CronPromptInjectionBlocked", "--job"),
    "job_is_silent": Seam("cron.scheduler:_is_cron_silence_response", "--job"),
    "job_deliver": Seam("cron.scheduler:_deliver_result", "--job"),
    "job_archive": Seam("cron.jobs:save_job_output", "--job"),
    "job_declared_failure": Seam("cron.scheduler:_cron_failure_marker_error", NONE),
    "job_script": Seam(
        "cron.scheduler_script:_run_job_script cron.scheduler:_run_job_script", NONE
    ),
    "job_interpreter": Seam("cron.scheduler_script:_resolve_cron_interpreter", NONE),
    "check_monitor": Seam("cron.monitor:check_monitor", NONE),
    "monitor_hash": Seam("cron.monitor:hash_monitor_output", NONE),
    "job_targets": Seam("cron.scheduler:_resolve_delivery_targets"),
    "own_scheduler": Seam("cron.scheduler_provider:InProcessCronScheduler", "gateway"),
    "host_gateway": Seam("gateway.host_attach:decide", NONE),
    "profile_guard": Seam("hermes_cli.gateway:_guard_named_profile_under_multiplexer", NONE),
    "service_guard": Seam("hermes_cli.gateway:_guard_supervised_gateway_conflict", "gateway"),
}

SEAMS = WRAPPED | USED


def find(name: str) -> Any:
    """None for one that is absent, and that the gate does without."""
    place = _locate(name)
    return place and getattr(*place)


def takes(name: str, parameter: str) -> bool:
    """Whether this release's function has that parameter."""
    function = find(name)
    return bool(function) and parameter in inspect.signature(function).parameters


def replace(name: str, value: object) -> None:
    """Also in the modules that have imported it by name, which would keep the old one."""
    if place := _locate(name):
        owner, attribute = place
        old = getattr(owner, attribute)
        setattr(owner, attribute, value)
        for module in list(sys.modules.values()) if callable(old) else []:
            if getattr(module, "__dict__", {}).get(attribute) is old:
                setattr(module, attribute, value)


def wrap(name: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` gets the original as its first argument."""
    if original := find(name):

        @functools.wraps(original)
        def wrapped(*arguments: object, **keywords: object) -> Any:
            return wrapper(original, *arguments, **keywords)

        replace(name, wrapped)


def missing() -> list[dict[str, str]]:
    """For `doctor`, since a launch looks only for what it needs."""
    return [
        {"name": seam.places.split()[0], "needed_by": seam.needed_by}
        for seam in SEAMS.values()
        if seam.needed_by and not _first_of(seam.places)
    ]


def _locate(name: str) -> tuple[Any, str] | None:
    places, needed_by = SEAMS[name]
    place = _first_of(places)
    if needed_by and not place:
        raise LookupError(f"it has no {' or '.join(places.split())}")
    return place


@functools.cache
def _first_of(places: str) -> tuple[Any, str] | None:
    for place in places.split():
        module, _, path = place.partition(":")
        *owners, attribute = path.split(".")
        try:
            owner = functools.reduce(getattr, owners, importlib.import_module(module))
        except (ImportError, AttributeError):
            continue
        if hasattr(owner, attribute):
            return owner, attribute
    return None
