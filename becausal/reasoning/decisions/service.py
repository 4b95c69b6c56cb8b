"""Starts an import of files that have been uploaded."""

from becausal.ingest.service import missing_files
from becausal.reasoning.decisions.jobs import IMPORT
from becausal.schema.access import Caller, Role
from becausal.schema.decisions import ImportRequest
from becausal.schema.errors import InvalidInput, NotFound
from becausal.schema.runs import Run
from becausal.workspace import Workspace, runs


def start_import(ws: Workspace, caller: Caller, request: ImportRequest) -> Run:
    """The run's items are receipts."""
    caller.require(Role.CONTRIBUTOR)
    if len({file.name for file in request.files}) < len(request.files):
        raise InvalidInput("A file's name is given twice; a source has one file of each name.")
    if missing := missing_files(ws, caller, [file.hash for file in request.files]):
        raise NotFound(f"No stored file has the hash {missing[0]}; upload it first.")
    return runs.submit(ws, caller, IMPORT, request)
