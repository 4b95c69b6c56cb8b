UNWIND $files AS row
MATCH (file:SourceFile {id: row.id})
SET file.stamp = row.stamp, file.stamped_hash = row.hash
