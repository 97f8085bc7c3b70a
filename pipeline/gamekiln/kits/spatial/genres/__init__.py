"""The spatial kit's genres."""
