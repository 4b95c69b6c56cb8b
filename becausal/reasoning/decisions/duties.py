"""An incident's report may be ingested, or read again, after the decision that cites it was recorded."""

from becausal.graph import decisions_index
from becausal.workspace.job import Duty

CITE_INCIDENTS = Duty("cite incidents", lambda ws: ws.db.write(decisions_index.cite_incidents))
