"""What training and evaluation frameworks call. Each is thin, over the public API."""
