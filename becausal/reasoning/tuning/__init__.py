"""Scores the product's own work, and learns from the scores and from people."""
