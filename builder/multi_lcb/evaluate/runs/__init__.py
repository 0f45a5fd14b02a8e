"""A run's folder, and the commands that fill it."""
