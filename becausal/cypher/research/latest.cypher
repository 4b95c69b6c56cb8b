MATCH (inquiry:Inquiry) WHERE inquiry.asked_at IS NOT NULL
RETURN inquiry.id AS id ORDER BY inquiry.asked_at DESC SKIP $skip LIMIT $limit
