MATCH (inquiry:Inquiry {id: $inquiry})
CALL (inquiry) {
  MATCH (inquiry)<-[:ARGUES]-()-[:PLANNED]->()-[:FOUND]->()-[earlier:CONFLICTS_WITH]->()
  DELETE earlier
}
UNWIND $pairs AS pair
MATCH (one:Finding {id: pair.thesis}), (other:Finding {id: pair.antithesis})
CREATE (one)-[:CONFLICTS_WITH {reason: pair.reason}]->(other)
