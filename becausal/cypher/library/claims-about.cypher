// What current documents say moves a variable, or is moved by it, whether or not a model holds it.
// @text variable : Part of the variable's name.
// @int top = 50 : How many to list.
MATCH (named:Variable) WHERE toLower(named.name) CONTAINS toLower($variable)
MATCH (named)<-[:CAUSE|EFFECT]-(claim:CurrentClaim)-[:STATED_IN]->(evidence:Evidence)
      -[:QUOTES]->(version:DocumentVersion)<-[:HAS_VERSION]-(document:Document)
WITH DISTINCT claim, evidence, version, document
RETURN claim.cause_variable AS cause, claim.sign AS sign, claim.effect_variable AS effect, claim.stance AS stance,
       evidence.quote AS quote, document.name AS document, version.date AS date
ORDER BY claim.confidence DESC, quote
LIMIT $top
