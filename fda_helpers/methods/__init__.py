"""The algorithms that the course teaches, a module per topic, written to be read."""
