"""The Hermes side of the runner. It grants nothing: it asks the supervisor, and obeys."""

from typing import Any

from . import hooks, launch, masking, plugin


def register(context: Any) -> None:
    plugin.attach(context)
    for name, callback in hooks.HOOKS.items():
        context.register_hook(name, callback)
    context.register_middleware("llm_execution", hooks.model_call)
    context.register_middleware("tool_execution", masking.tool_result)
    # The supervisor starts nothing but this subcommand, so without the gate there is no agent.
    context.register_cli_command(
        name="ooo-supervised",
        help="Started by ooo hermes",
        setup_fn=lambda parser: parser.add_argument("label", nargs="*"),
        handler_fn=lambda _arguments: launch.start(),
    )
