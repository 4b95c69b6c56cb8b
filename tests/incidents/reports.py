"""Invented reports, each in another team's style."""

HEADINGS = """# Postmortem: checkout down on 4 March 2026

## Summary
Checkout returned errors for 47 minutes.

## Customer impact
About 3,200 orders could not be placed.

## Root cause
We first suspected a DDoS attack. The new driver held connections open.

## Timeline (UTC)
- 09:02 Errors began straight after the Postgres upgrade to version 17.
- 09:49 Service restored.

## Resolution
We restarted the pool, which did not help. We rolled back to version 16.

## Action items
| Action | Owner | State |
|---|---|---|
| Add a canary stage | Mo | open |
| Alert on pool saturation | Li | done |

## Lessons learned
Deploying on a Friday is unwise.
"""

LABELS = """Incident report 2291: packing line stoppage

Date: 2026-02-11
Duration: 2 hours and 30 minutes
Impact: 14 pallets missed the evening collection.
Root cause: The conveyor bearing seized.
Immediate action: Engineers replaced the bearing.

Corrective actions:
1. Grease the bearings every week
2. Keep a spare on site (completed)

Signed by the shift lead.
"""

PROSE = """# What happened during Tuesday's outage

On Tuesday our dashboard was unavailable for about two hours. The outage was caused by an expired TLS
certificate on the gateway. We resolved it by renewing the certificate by hand.

We will automate the renewals. We are sorry.
"""

BULLETS = """# INC-77 Search errors

- **Timeline**
  - 2026-01-09 23:40 First alert fired
  - 2026-01-10 00:25 Resolved
- **Impact**: Users could not search.
- **Context**:
  - Occurred shortly after upgrading the search cluster
  - Chat: https://chat.example.com/t/1
- **Fix**: Reverted the upgrade
- **Follow-ups**:
  - [x] Pin the version
  - [ ] Fix: rehearse upgrades in staging
    - including the plugins
"""

UNSOLVED = """# Incident review: slow API

## Impact
Requests were slow for 20 minutes.

## Root cause
The cause is still unknown. It was not related to the morning's deployment.
"""

LOG = """# Incident log

## 2026-04-02 Mail delayed
Impact: Mail was delayed for 3 hours.
Cause: A firewall rule was changed.

## 2026-05-20 Site offline
Impact: The website was offline for 10 minutes.
Cause: A power cut at the data centre.
"""

PROPOSAL = """# Proposal: move to a new warehouse

## Impact
Deliveries would be faster after the migration.

## Timeline
March to June.

## Next steps
- Sign the lease
"""

TEMPLATE = """# Incident report template

## Impact
Say who was affected, and for how long, such as for 10 minutes.

## Root cause
Name the upgrade or other change.
"""
