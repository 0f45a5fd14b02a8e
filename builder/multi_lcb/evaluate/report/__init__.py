"""From runs and leaderboard folders to scores: `inputs`, `scores`, `rows`, then one of the formats."""
