"""Private. Domain types, settings, errors and protocols. Nothing here does I/O."""
