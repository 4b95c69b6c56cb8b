"""One module a command. Each offers `command`, and is imported only when it is run."""
