"""Reads runs and leaderboard folders into one `Results` a model."""
