"""Each method beside its peer, a module per topic."""
