RETURN id, start, levels, [each IN frontier | [elementId(each[0]), each[0].id]] AS frontier
