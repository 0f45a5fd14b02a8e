"""The stage in which a model writes the references that are missing."""
