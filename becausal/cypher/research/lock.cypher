// Whatever reads an inquiry in order to change it takes this lock first.
MATCH (inquiry:Inquiry {id: $id})
SET inquiry.lock = true
REMOVE inquiry.lock
