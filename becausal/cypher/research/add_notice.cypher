MATCH (dossier:Dossier {id: $dossier}) WHERE NOT $notice IN coalesce(dossier.notices, [])
SET dossier.notices = coalesce(dossier.notices, []) + $notice
