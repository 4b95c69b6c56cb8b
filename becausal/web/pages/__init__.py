"""One module for each part of the site. Each has a `pages`, and is found by name."""
