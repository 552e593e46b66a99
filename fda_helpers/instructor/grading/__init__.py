"""`fda grade`: from submitted notebooks to marks in nbgrader's gradebook."""
