// The earlier decisions that bear on a case, ranked as `becausal precedents` ranks them.
// It has the built-in weights, and scans every decision. With a null embedding it ranks by words and citations.
// @text text : The case in hand.
// @embedding embedding = text : Its meaning.
// @date before = null : Only decisions made strictly before this day.
// @int top = 5 : How many to list.
WITH split('a about after all also am among an and any are as at be because been before being between both but by '
  + 'can could did do does each for from had has have he her here his how i if in into is it its many may me might '
  + 'more most much must my no nor not of off on only or other our please s shall she should so some such t than '
  + 'that the their them then there these they this those to was we were what when where whether which while who '
  + 'whom whose why will with within would you your', ' ') AS common,
  reduce(kept = '', char IN split(toLower($text), '') | kept + CASE WHEN char =~ '(?U)\\w' THEN char ELSE ' ' END) AS plain,
  CASE WHEN $before IS NULL THEN datetime('9000-01-01') ELSE datetime({date: date($before)}) END AS before
WITH before, [word IN split(plain, ' ') WHERE word <> '' AND NOT word IN common][..200] AS words,
     CASE WHEN before < datetime() THEN before ELSE datetime() END.epochSeconds AS now
WITH before, now, reduce(terms = '', word IN words | terms + ' ' + word) AS terms,
     reduce(terms = '', n IN range(1, size(words) - 1) | terms + ' ' + left(words[n - 1], 5) + '_' + left(words[n], 5)) AS pairs
// The 200 best for each keyword field, and the 25 nearest in meaning.
CALL (before, terms, pairs) {
  UNWIND [field IN [['words', terms], ['lead', terms], ['pairs', pairs]] WHERE field[1] <> ''] AS field
  CALL (before, field) {
    CALL db.index.fulltext.queryNodes('decision_words', field[0] + ':(' + field[1] + ')') YIELD node, score
    WHERE NOT node.automatic AND node.decided_at < before
    RETURN node, score LIMIT 200
  }
  RETURN collect({field: field[0], node: node, score: score}) AS hits
}
CALL (before) {
  MATCH (d:CurrentDecision)-[:CONTAINS]->(passage)
  WHERE $embedding IS NOT NULL AND NOT d.automatic AND d.decided_at < before
  WITH d, max(vector.similarity.cosine(passage.embedding, $embedding)) AS near ORDER BY near DESC LIMIT 25
  RETURN collect(d) AS nearest
}
UNWIND nearest + [hit IN hits WHERE hit.field = 'words' | hit.node][..25] AS d
WITH DISTINCT before, now, hits, d
MATCH (d)-[:CONTAINS]->(passage)
WITH before, now, hits, d, passage, coalesce(vector.similarity.cosine(passage.embedding, $embedding), 0) AS near
WITH before, now, hits, d, max(near) AS meaning, max(CASE passage.position WHEN 0 THEN near END) AS opening
WITH now, d, meaning, opening,
     [field IN ['words', 'lead', 'pairs'] |
      coalesce([hit IN hits WHERE hit.field = field AND hit.node = d | hit.score][0], 0.0)] AS scores,
     COLLECT { MATCH (d)<-[:CITES|FOLLOWED|SUPERSEDES]-(o) WHERE o.decided_at < before RETURN DISTINCT o } AS citers
// Each is judged against the rest of the pool.
WITH now, collect({d: d, meaning: meaning, opening: opening, scores: scores, citers: citers}) AS pool,
     [min(meaning), max(meaning), min(opening), max(opening)] AS span,
     [max(scores[0]), max(scores[1]), max(scores[2])] AS best
WITH now, [c IN pool | c {.d, .citers,
  meaning: CASE WHEN span[1] > span[0] THEN (c.meaning - span[0]) / (span[1] - span[0]) ELSE 1.0 END,
  opening: CASE WHEN span[3] > span[2] THEN (c.opening - span[2]) / (span[3] - span[2]) ELSE 1.0 END,
  shares: [n IN [0, 1, 2] | CASE WHEN best[n] > 0 THEN c.scores[n] / best[n] ELSE 0.0 END]}] AS pool
WITH now, [c IN pool | c {.*, fit: (c.meaning + c.shares[0]) ^ 6}] AS pool
WITH now, pool, reduce(total = 0.0, c IN pool | total + c.fit) AS total
UNWIND pool AS c
WITH c, c.d AS d,
     reduce(sum = 0.0, o IN pool | sum + CASE WHEN o.d IN c.citers THEN o.fit ELSE 0 END) / total AS cited_by_matches,
     reduce(sum = 0.0, o IN pool | sum + CASE WHEN c.d IN o.citers THEN o.fit ELSE 0 END) / total AS cites_matches,
     reduce(sum = 0.0, o IN c.citers | sum + 1 / (1 + abs(now - o.decided_at.epochSeconds) / 31536000.0)) AS lately,
     1 - log(1 + abs(now - c.d.decided_at.epochSeconds) / 31536000.0 / 0.05) / 6 AS recent
RETURN d.key AS decision, d.heading AS title, date(d.decided_at) AS decided_on, d.status AS status,
       d.verdict AS turned_out, [(d)<-[:SUPERSEDES]-(later) WHERE d.status = 'superseded' | later.key] AS superseded_by,
       round(2.4 * c.meaning + 0.9 * c.opening + 1.8 * c.shares[0] + 0.7 * c.shares[1] + 1.8 * sqrt(c.shares[2])
             + 2.3 * cited_by_matches + 0.6 * cites_matches + 2.6 * lately / (lately + 2)
             + 2.7 * CASE WHEN recent > 0 THEN recent ELSE 0 END, 3) AS score
ORDER BY score DESC, decision LIMIT $top
