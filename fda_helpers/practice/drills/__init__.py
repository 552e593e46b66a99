"""The kinds of question, a module per topic."""
