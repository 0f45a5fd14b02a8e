title: Practice Round
license: mit
dates:
  practice-round: 2026-03-14
