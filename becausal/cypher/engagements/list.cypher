MATCH (engagement:Engagement) WHERE $status IS NULL OR engagement.status = $status
RETURN engagement.id AS id
ORDER BY engagement.opened_on DESC, engagement.id SKIP $skip LIMIT $limit
