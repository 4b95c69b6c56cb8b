UNWIND $files AS done
MATCH (file:SourceFile {id: done.id})
SET file.settled = done.mark,
    file.hashes = [hash IN coalesce(file.hashes, []) WHERE hash <> done.hash] + done.hash
