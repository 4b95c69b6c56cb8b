MATCH (document:Document {id: $id})
SET document.marked_summary = $is_summary
