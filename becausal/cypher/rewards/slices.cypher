UNWIND $places AS place
MATCH (version:DocumentVersion {id: place.version})
WHERE 0 <= place.start < place.end
RETURN place.id AS id, substring(version.text, place.start, place.end - place.start) AS slice
