"""Designing with a language model on an OpenAI-compatible server."""
