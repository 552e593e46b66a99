"""`fda grade` beside stock nbgrader. Each module takes minutes, and can be run by its name."""
