UNWIND $rows AS row
MATCH (hypothesis:Hypothesis {id: row.id})
SET hypothesis.deferred = row.reason
