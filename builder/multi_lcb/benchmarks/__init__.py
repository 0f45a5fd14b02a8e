"""What is particular to one benchmark."""
