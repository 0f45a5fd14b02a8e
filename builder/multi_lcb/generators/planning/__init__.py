"""Turn a task's checks into variables, their ranges, and the rules that bind them."""
