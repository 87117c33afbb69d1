"""Counts and prices what models were asked, also where Hermes fires no hook."""

import contextlib
from collections.abc import Mapping
from typing import Any

from .channel import supervisor
from .patching import wrap

TOKEN_COUNTS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
# Its reply is the turn's own, which a hook reports.
PART_OF_THE_TURN = "moa_aggregator"

# The provider and base URL of the latest turn, which a side call takes unless it has its own.
main_route: dict[str, object] = {}


def priced(counts: Mapping[str, int] | None, route: Mapping[str, Any]) -> dict[str, object]:
    usage = {name: (counts or {}).get(name) or 0 for name in TOKEN_COUNTS}
    return {"usage": usage, "cost_usd": _cost(usage, route) if counts else None}


def count_side_calls() -> None:
    """Titles, summaries, vision and advisers all pass through this one function."""
    wrap("agent.aux_accounting:record_aux_usage", _side_call)


def _side_call(record: Any, response: Any, task: str | None, **route: str | None) -> Any:
    if task != PART_OF_THE_TURN:
        # An error here would have Hermes make the call again.
        with contextlib.suppress(Exception):
            supervisor.tell("side_call", {"task": task, **_describe(response, route)})
    return record(response, task, **route)


def _describe(response: Any, given: Mapping[str, str | None]) -> dict[str, object]:
    from agent.usage_pricing import normalize_usage

    route: dict[str, Any] = {"provider": None, "base_url": None, **given}
    if _same_place(route["base_url"], main_route.get("base_url")):
        route.update(main_route)
    route["model"] = getattr(response, "model", None)
    reported = getattr(response, "usage", None)
    counts = vars(normalize_usage(reported, provider=given.get("provider"))) if reported else None
    return {**route, **priced(counts, route)}


def _same_place(one: object, other: object) -> bool:
    return str(one).rstrip("/") == str(other).rstrip("/")


def _cost(usage: Mapping[str, int], route: Mapping[str, Any]) -> float | None:
    try:
        from agent.usage_pricing import CanonicalUsage, estimate_usage_cost

        place = {"provider": route["provider"], "base_url": route["base_url"]}
        amount = estimate_usage_cost(route["model"], CanonicalUsage(**usage), **place).amount_usd
        return None if amount is None else float(amount)
    except Exception:
        return None
