MATCH (model:WorldModel {id: $version})
SET model.status = $status
