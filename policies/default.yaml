# yaml-language-server: $schema=../schemas/policy.json
# Applies to every caller that is not a listed app. A policy holds only what differs from the built-in defaults.
mode: enforce # shadow records what would have happened and changes nothing

pii:
  threshold: 0.4

vault:
  threshold: 0.7
