"""Private. The `becausal` command: a thin client of the server, and the keeper of the local stack."""
