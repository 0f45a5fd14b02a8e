"""Read one constraint line, respelled as plain text, into the checks of the constraint core."""
