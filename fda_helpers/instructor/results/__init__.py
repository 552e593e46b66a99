"""What follows grading: late penalties, final marks, feedback, export and the report."""
