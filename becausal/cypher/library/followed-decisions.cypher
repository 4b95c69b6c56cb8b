// The decisions that others most often took as their precedent, and how the followers turned out.
// A superseded or badly ended decision near the top is one that is still doing harm.
// @int top = 20 : How many to list.
MATCH (precedent:Decision)<-[:FOLLOWED]-(follower:Decision)
WITH precedent, count(*) AS followers, count(CASE WHEN follower.verdict = 'bad' THEN 1 END) AS followers_gone_bad,
     max(follower.decided_at) AS last
RETURN precedent.heading AS title, precedent.status AS status, precedent.verdict AS turned_out, followers,
       followers_gone_bad, date(last) AS last_followed, precedent.id AS id
ORDER BY followers DESC, title
LIMIT $top
