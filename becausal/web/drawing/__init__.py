"""Works out where things go in a picture. The templates write the SVG, so text is escaped in one way."""
