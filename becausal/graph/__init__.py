"""Private. Neo4j: node classes, one repository a concept, runs and the audit ledger."""
