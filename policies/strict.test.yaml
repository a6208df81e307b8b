# yaml-language-server: $schema=../schemas/policy-cases.json
- name: a bare name is redacted
  response: Yesterday Maria Gonzalez opened the meeting.
  expect: { pii: [PERSON] }
