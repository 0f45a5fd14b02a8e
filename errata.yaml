# Your corrections to tasks and tests. Each entry is called an erratum, and overrides the errata that come with
# multi-lcb. docs/reference/errata.md lists the keys. For example, in place of `tasks: []`:
#
# tasks:
#   - question_id: abc999_d
#     exclude:
#       - index: 14 # tests are counted from 0, with the public ones first
#         reason: The stored answer belongs to another input.
tasks: []
