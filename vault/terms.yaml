# Code names and other terms. Each is blocked in any casing, with or without spaces, hyphens or underscores.
terms:
  - Project Nightjar
