MATCH (dossier:Dossier {id: $dossier}), (run:Run {id: $run})
SET dossier.revision = $revision
REMOVE dossier.notices
CREATE (run)-[:PRODUCED {revision: $revision}]->(dossier)
