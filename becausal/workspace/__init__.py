"""Private. What every service is given, and the services that all the others rest on."""

from becausal.workspace.workspace import Workspace

__all__ = ["Workspace"]
