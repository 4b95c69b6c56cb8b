// DISTINCT lets the planner search breadth first, so no path is enumerated.
MATCH (end:ModelVariable) WHERE end.id IN $ends
MATCH (end)<-[:INCREASES|DECREASES|AFFECTS*0..]-(variable:ModelVariable)
RETURN DISTINCT variable.name AS name
