problem_format_version: 2025-09
name: Two Shelves
uuid: ba614116-b888-48bd-8788-eaf0c7106e8f
credits: Model-written for multi-lcb
source: Practice Round
limits:
  time_limit: 1
