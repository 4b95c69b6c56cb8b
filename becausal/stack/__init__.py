"""Installs, starts and stops a home's servers: Neo4j, Valkey, the API and the worker."""

from becausal.stack.control import Server, start, start_stores, stop

__all__ = ["Server", "start", "start_stores", "stop"]
