"""Nudges: raising, queueing, delivering and answering them."""
