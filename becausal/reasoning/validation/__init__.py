"""The `pywhy` extra: tests a model against data, and asks an LLM what it lacks.

Its libraries are imported where they are used, so that these modules load without it.
"""
