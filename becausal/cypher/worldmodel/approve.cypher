// Returns the records to seal.
MATCH (model:WorldModel {id: $version})
SET model.approved_at = $at, model.approved_by = $by
WITH model
UNWIND [model] + [(model)-[:INCLUDES]->(part) WHERE NOT part:Omission | part]
               + [(model)-[:INCLUDES]->()-[:CHECKED_BY]->(check) | check] AS record
SET record:Sealed
RETURN head([label IN labels(record) WHERE label <> 'Sealed']) AS label, collect(record.id) AS ids
