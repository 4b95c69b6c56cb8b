CREATE (inquiry:Inquiry:Sealed)
SET inquiry = $inquiry
FOREACH (row IN $dossiers | CREATE (dossier:Dossier)-[:ARGUES]->(inquiry) SET dossier = row)
