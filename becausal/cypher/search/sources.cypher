// A folder's source is its whole path, which its last parts may stand for.
MATCH (source:Source) WHERE source.name = $name OR source.name ENDS WITH '/' + $name
RETURN source.name AS name ORDER BY name
