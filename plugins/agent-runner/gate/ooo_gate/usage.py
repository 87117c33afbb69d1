"""Counts and prices what models were asked, in a turn and beside it."""

import contextlib
from collections.abc import Mapping
from typing import Any

from . import plugin, seams
from .channel import supervisor

TOKEN_COUNTS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
SIDE_CALL_HOOK = "post_auxiliary_call"
# Its reply is the turn's own, which another hook reports.
PART_OF_THE_TURN = "moa_aggregator"

# The provider and base URL of the latest turn, which a side call takes unless it has its own.
main_route: dict[str, object] = {}


def priced(counts: Mapping[str, int] | None, route: Mapping[str, Any]) -> dict[str, object]:
    usage = {name: (counts or {}).get(name) or 0 for name in TOKEN_COUNTS}
    return {"usage": usage, "cost_usd": _cost(usage, route) if counts else None}


def count_side_calls() -> None:
    """Titles, summaries, vision and advisers."""
    if SIDE_CALL_HOOK in seams.find("hook_names"):
        plugin.register(lambda context: context.register_hook(SIDE_CALL_HOOK, _side_call))
    else:
        seams.wrap("side_call", _as_if_hooked)


def _side_call(**call: Any) -> None:
    if call.get("error") or call.get("aux_task") == PART_OF_THE_TURN:
        return
    route = {name: call.get(name) for name in ("model", "provider", "base_url")}
    if _same_place(route["base_url"], main_route.get("base_url")):
        route.update(main_route)
    spent = priced(call.get("usage"), route)
    supervisor.tell("side_call", {"task": call.get("aux_task"), **route, **spent})


def _as_if_hooked(record: Any, response: Any, task: str | None, **route: str | None) -> Any:
    # An error here would have Hermes make the call again.
    with contextlib.suppress(Exception):
        raw = getattr(response, "usage", None)
        counts = raw and vars(seams.find("token_counts")(raw, provider=route.get("provider")))
        _side_call(aux_task=task, model=getattr(response, "model", None), usage=counts, **route)
    return record(response, task, **route)


def _same_place(one: object, other: object) -> bool:
    return str(one).rstrip("/") == str(other).rstrip("/")


def _cost(usage: Mapping[str, int], route: Mapping[str, Any]) -> float | None:
    try:
        place = {"provider": route["provider"], "base_url": route["base_url"]}
        price = seams.find("price")(route["model"], seams.find("usage")(**usage), **place)
        return None if price.amount_usd is None else float(price.amount_usd)
    except Exception:
        return None
