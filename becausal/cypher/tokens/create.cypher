CREATE (token:Token:Sealed)
SET token = $token
