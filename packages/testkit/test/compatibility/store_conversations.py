"""Puts the conversations of a JSON file into this user's Hermes home, and prints their ids."""

import json
import sys
from pathlib import Path

from hermes_state import SessionDB

conversations = json.loads(Path(sys.argv[1]).read_text())
database = SessionDB()
for session_id, messages in conversations.items():
    database.create_session(session_id, "cli")
    for message in messages:
        database.append_message(session_id, message["role"], message["content"])
database.close()
print(json.dumps(list(conversations)))
