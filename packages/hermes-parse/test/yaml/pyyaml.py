"""Reads a JSON list of YAML documents on stdin, and prints what Hermes's loader makes of each."""

import datetime
import json
import math
import sys

from agent.skill_utils import yaml_load


def describe(value: object) -> object:
    """Tags each scalar with its type, which JSON alone would lose."""
    if isinstance(value, dict):
        return {"map": {key_name(key): describe(item) for key, item in value.items()}}
    if isinstance(value, list):
        return [describe(item) for item in value]
    if isinstance(value, datetime.date):
        return "date"
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": json.dumps(value)}
    return {type(value).__name__: value}


def key_name(key: object) -> str:
    return key if isinstance(key, str) else json.dumps(key, default=str).strip('"')


def load(document: str) -> object:
    try:
        value = yaml_load(document)
    except Exception:
        return "invalid"
    return describe(value)


print(json.dumps([load(document) for document in json.load(sys.stdin)], default=str))
