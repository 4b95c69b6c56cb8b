"""Reads incident reports, and the remedies that any document tells of."""
