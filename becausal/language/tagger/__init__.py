"""The small trained model that finds causes and effects in a sentence. It runs without torch."""
