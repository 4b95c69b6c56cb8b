MATCH (dossier:Dossier {id: $dossier})
FOREACH (row IN $steps | CREATE (dossier)-[:PLANNED]->(step:PlanStep) SET step = row.step)
WITH dossier
UNWIND $steps AS row
MATCH (step:PlanStep {id: row.step.id}), (dossier)-[:PLANNED]->(earlier) WHERE earlier.number IN row.depends_on
CREATE (step)-[:DEPENDS_ON]->(earlier)
