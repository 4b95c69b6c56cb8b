"""The six-part reward of every build, answer and dossier."""
