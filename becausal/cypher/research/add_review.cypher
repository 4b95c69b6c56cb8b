MATCH (dossier:Dossier {id: $dossier})
WITH dossier, COUNT { (dossier)<-[:REVIEWS]-() } AS earlier
CREATE (review:DossierReview:Sealed)-[:REVIEWS]->(dossier)
SET review = $review, review.number = earlier + 1
WITH review
UNWIND $findings AS id
MATCH (finding:Finding {id: id})
CREATE (review)-[:COVERS]->(finding)
