MATCH (variable:Variable) WHERE variable.id IN $ids AND NOT EXISTS { (variable)--() }
DELETE variable
