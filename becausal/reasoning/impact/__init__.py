"""The effect of a change on a metric, with an honest interval."""
