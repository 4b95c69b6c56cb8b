"""Answers decision questions from the approved world models."""
