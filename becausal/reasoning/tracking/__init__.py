"""Follows an answer to what then happened."""
