"""Turns upstream's files into tasks: a module for each benchmark."""
