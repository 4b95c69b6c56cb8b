"""The PageIndex SDK, which reads a PDF's layout on this machine and calls no model."""

import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from becausal.reasoning.retrieval.pageindex.tree import Node
from becausal.schema.errors import Unavailable

# In a process of its own: the SDK prints, loads any .env that it finds, and cannot be interrupted.
_PROGRAM = """
import json, pathlib, pageindex
tree = pageindex.page_index_flash("document.pdf", summary=False, optimize=False)
pathlib.Path("tree.json").write_text(json.dumps(tree["structure"]))
"""


def tree_from_sdk(pdf: bytes, timeout_seconds: float) -> list[Node]:
    if find_spec("pageindex") is None:
        raise Unavailable("it is not installed; install becausal[pageindex]")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "document.pdf").write_bytes(pdf)
        try:
            command = [sys.executable, "-c", _PROGRAM]
            subprocess.run(command, cwd=folder, capture_output=True, timeout=timeout_seconds, check=True)
            return TypeAdapter(list[Node]).validate_json(Path(folder, "tree.json").read_bytes())
        except subprocess.TimeoutExpired:
            raise Unavailable("it took too long; raise BECAUSAL_PAGEINDEX_TIMEOUT_SECONDS") from None
        except (subprocess.CalledProcessError, ValidationError) as error:
            raise Unavailable("it could not read the file") from error
