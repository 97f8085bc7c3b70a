"""Bot runs, proofs, reports and the tuner."""
