"*/*.py":
  language: python
