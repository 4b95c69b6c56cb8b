RETURN EXISTS { (d:CurrentDecision) WHERE NOT d.automatic } AS found
