UNWIND $files AS done
MATCH (file:SourceFile {id: done.id})
SET file.settled = done.mark
