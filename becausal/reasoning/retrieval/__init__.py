"""Finds the passages that answer a question, and checks a statement against them."""

import os

# Haystack reads this when it is first imported, and otherwise reports every pipeline run to its makers.
os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
