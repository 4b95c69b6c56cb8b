"""Engagements: framing a problem, choosing among hypotheses, and learning from what followed."""
