"""The stage that collects candidate solutions."""
