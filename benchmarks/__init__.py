"""Time the package beside its peers: `python -m benchmarks [WORD ...]`."""
