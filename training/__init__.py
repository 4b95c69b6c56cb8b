"""Trains the tagger that the keyless reader uses. See docs/model-card.md."""
