"""Reads and writes datasets and files of rows, in a folder or on the Hugging Face Hub."""
