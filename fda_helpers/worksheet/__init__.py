"""An assignment notebook: its exercises, and repairing a damaged copy."""
