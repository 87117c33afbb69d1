"""Prints the variables that Hermes takes from each of the texts on standard input."""

import json
import os
import sys
from pathlib import Path

from hermes_cli.env_loader import load_hermes_dotenv

readings = []
for number, text in enumerate(json.load(sys.stdin)):
    home = Path.home() / str(number)
    home.mkdir()
    (home / ".env").write_bytes(text.encode())
    load_hermes_dotenv(hermes_home=home)
    readings.append({name: os.environ.pop(name) for name in ("ONE", "TWO") if name in os.environ})
print(json.dumps(readings))
