"""The user's own doit tasks, and how their `targets` and `file_dep` join them to the stages."""
