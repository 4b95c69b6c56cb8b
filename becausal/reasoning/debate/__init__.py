"""Researches a question from both sides, has a person judge each case, and weighs the two in a report."""
