"""The papers' experiments, on any corpus. Each returns `Findings`."""
