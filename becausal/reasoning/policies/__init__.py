"""Policies in CEL, approvals of exceptions to them, and what their decisions teach."""
