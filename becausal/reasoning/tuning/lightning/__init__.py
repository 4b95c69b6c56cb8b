"""Agent Lightning, which runs in a process and an environment of its own."""
