"""Prints each Seed's goal and constraints as Ouroboros loads them."""

import json
import sys
from pathlib import Path

import yaml
from ouroboros.core.seed import Seed

seeds = [
    Seed.model_validate(yaml.safe_load(Path(path).read_text("utf-8"))) for path in sys.argv[1:]
]
print(json.dumps([[seed.goal, *seed.constraints] for seed in seeds]))
