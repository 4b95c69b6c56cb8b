MATCH (variable:Variable) WHERE variable.id IN $group
REMOVE variable.renamed_to, variable.renamed_at
WITH variable WHERE variable.id = $id AND $name IS NOT NULL
SET variable.renamed_to = $name, variable.renamed_at = $at
