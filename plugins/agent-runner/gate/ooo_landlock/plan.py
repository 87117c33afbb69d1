"""What the supervisor decided for one launch."""

import json


class Plan:
    def __init__(self, file: str) -> None:
        with open(file, "rb") as source:
            fields = json.load(source)
        self.readable: list[str] = fields["readable"]
        self.writable: list[str] = fields["writable"]
        # The machine's own, such as /dev/null: their content can be written, and no more.
        self.shared: list[str] = fields["shared"]
        # A rule would reach what is hidden below these, so the keeper opens them.
        self.listable: list[str] = fields["listable"]
        self.open_sockets: list[str] = fields["open_sockets"]
        # As `device:inode`, since a command can move a socket that lies in the workspace.
        self.hidden_sockets: list[str] = fields["hidden_sockets"]
        # The supervisor's listeners, by the port of localhost that leads to each.
        self.relays = {int(port): int(relay) for port, relay in fields["relays"].items()}
        self.lifeline: int = fields["lifeline"]
        # Where a keeper announces each of its connections to the supervisor.
        self.callers: str = fields["callers"]
        self.mark: int = fields["mark"]
        self.overrides_owners: bool = fields["overrides_owners"]
        self.variables: dict[str, str] = fields["variables"]
        # Put first on PATH.
        self.programs: str = fields["programs"]

    def may_change(self, path: str) -> bool:
        return any(f"{path}/".startswith(f"{each}/") for each in self.writable)
