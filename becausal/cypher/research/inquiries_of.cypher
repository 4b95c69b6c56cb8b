// The inquiry that each id is part of.
UNWIND $ids AS id
CALL (id) {
  MATCH (inquiry:Inquiry {id: id}) RETURN inquiry
  UNION
  MATCH (:Dossier {id: id})-[:ARGUES]->(inquiry) RETURN inquiry
  UNION
  MATCH (:PlanStep {id: id})<-[:PLANNED]-()-[:ARGUES]->(inquiry) RETURN inquiry
  UNION
  MATCH (:Finding {id: id})<-[:FOUND]-()<-[:PLANNED]-()-[:ARGUES]->(inquiry) RETURN inquiry
  UNION
  MATCH (:DossierReview {id: id})-[:REVIEWS]->()-[:ARGUES]->(inquiry) RETURN inquiry
  UNION
  MATCH (:Report {id: id})-[:WEIGHS]->()-[:ARGUES]->(inquiry) RETURN inquiry
}
RETURN id, inquiry.id AS inquiry
