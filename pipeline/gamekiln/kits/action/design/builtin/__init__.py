"""The designer that needs no model. It reads English."""
