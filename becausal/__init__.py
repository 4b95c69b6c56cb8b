"""Becausal: from an organisation's documents to a cited causal model and defensible decisions.

`becausal.client` is the only public Python package. Every other package here is private.
"""
