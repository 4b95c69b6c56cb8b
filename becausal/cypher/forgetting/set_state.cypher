MATCH (document:Document {id: $id})
SET document.state = $state
