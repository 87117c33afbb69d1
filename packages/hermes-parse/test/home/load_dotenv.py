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
    found = [name for name in ("ONE", "TWO") if name in os.environ]
    # We give a value of several lines the same line ends, however the file was saved.
    readings.append({name: os.environ.pop(name).replace("\r\n", "\n") for name in found})
print(json.dumps(readings))
