"""Metrics and their signals: taking them in, their trends, and alerts."""
