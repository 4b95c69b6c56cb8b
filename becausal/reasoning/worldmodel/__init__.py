"""Private. Building, reviewing and versioning world models, and the arithmetic on their graphs."""
