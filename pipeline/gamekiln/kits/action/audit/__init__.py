"""Finds what makes a game unwinnable or unfair, without running it."""
