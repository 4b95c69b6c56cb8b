"""Which names are one variable, which are kinds or opposites of another, and what a phrase refers to."""

from becausal.ingest.variables.keys import variable_id, variable_key

__all__ = ["variable_id", "variable_key"]
