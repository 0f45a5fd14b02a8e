# Each BigCodeBench statement, before and after Python was taken out. `flags` are its words that are left.
# Edit `after` to change a statement, or give `rejected` a reason to drop the task.
# Both survive a rebuild. Comments do not.
tasks: []
