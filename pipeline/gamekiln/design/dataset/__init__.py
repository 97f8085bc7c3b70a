"""The record of model calls, and the scoring of designers."""
