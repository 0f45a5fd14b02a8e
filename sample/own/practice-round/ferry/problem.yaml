problem_format_version: 2025-09
name: Ferry
uuid: 3667d36a-da22-4b53-b648-1823211e2ba1
credits: Model-written for multi-lcb
source: Practice Round
limits:
  time_limit: 1
