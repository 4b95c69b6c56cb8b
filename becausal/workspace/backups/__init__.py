"""Backs the whole store up to one file, and restores it."""

from becausal.workspace.backups.making import back_up
from becausal.workspace.backups.restoring import check_target, restore

__all__ = ["back_up", "check_target", "restore"]
