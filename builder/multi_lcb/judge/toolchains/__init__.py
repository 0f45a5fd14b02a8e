"""Languages, and the exact packages that each runs on."""
