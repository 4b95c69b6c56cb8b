"""Private. One package a capability."""
