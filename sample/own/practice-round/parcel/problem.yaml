problem_format_version: 2025-09
type: interactive
name: Weighing a Parcel
uuid: 2a1cdf81-2a6d-4745-8768-4f6d5c78ea7f
source: Practice round
credits: multi-lcb (model-written)
license: cc0
limits:
  time_limit: 1
  memory: 256
