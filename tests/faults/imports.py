"""What the server's processes import, for the fork server to have done once."""

import gc
import os

os.environ["OMP_NUM_THREADS"] = "1"
os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"

import sentence_transformers  # noqa: F401

from becausal.gql.schema import build_schema
from becausal.server import api, wiring, worker  # noqa: F401

build_schema()
wiring.job_kinds()
gc.freeze()
