MATCH (decision:Decision) WHERE decision.id IN $ids
REMOVE decision:CurrentDecision, decision.words, decision.lead, decision.pairs, decision.mentions,
       decision.stances, decision.events
WITH decision
CALL (decision) { MATCH (decision)-[:CONTAINS]->(passage:DecisionPassage) DETACH DELETE passage }
CALL (decision) { MATCH (decision)-[link:HAS_FACT|CITES]->() DELETE link }
CALL (decision) { MATCH (decision)-[flag:POSSIBLY_SUPERSEDES]-() DELETE flag }
