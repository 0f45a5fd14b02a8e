"""What a release is made of, and how it reaches the Hub."""
