"""Write, prove and hand out exercises."""
