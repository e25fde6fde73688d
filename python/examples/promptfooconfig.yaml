# Run `promptfoo eval` here, with a Python that has sequitur. Put your own chatbot in the place of `echo`, which repeats its prompt.
providers: [echo]
prompts: ["{{reply}}"]
defaultTest:
  assert:
    - type: python
      value: file://promptfoo_assertion.py
      config: { least: 0.9 }
tests:
  - vars: { query: What does a locker cost?, context: Lockers cost 2 euros a day., reply: It is 2 euros a day. }
  - vars: { query: What does a locker cost?, context: Lockers cost 2 euros a day., reply: It is 5 euros a day. }
