# generator: hermes-automation-adapter
# Private draft: it quotes its source, which is untrusted.
# Warning: `ooo run --runtime hermes` turns Hermes's approvals off: without `ooo hermes runtime on`, the agent then runs any command without asking. Review the Seed first.
goal: "Run `date +%A`, then say which of \"the beds\" need covering."
task_type: artifact
constraints:
  - "Write the result to result-a0b1.md in the working directory, with the file tool. Do not send the result anywhere, and do not schedule anything."
  - "The reviewed handoff is \"~/.ouroboros/plugin-state/hermes-automation-adapter/handoffs/acb3e6a5c844\", job a0b1."
  - "Delivery is a separate step that awaits review. Hermes sends to: telegram:-1001234567890."
  - "This is one run of the Hermes job a0b1 of profile default, due at 09:00 every day (UTC), stored as \"0 9 * * *\"."
  - "Follow the skill frost-watch, in ~/.ouroboros/plugin-state/hermes-automation-adapter/handoffs/acb3e6a5c844/provenance/default/skills/garden/frost-watch."
acceptance_criteria:
  - description: "result-a0b1.md holds the result of this run."
    verify_command: "test -s result-a0b1.md"
    expected_artifacts:
      - "result-a0b1.md"
  - description: "The result meets the goal, and nothing was sent or scheduled."
    verify_exemption_reason: "A person reviews the result before any delivery."
ontology_schema:
  name: HermesAutomationRun
  description: "One run of a Hermes automation."
metadata:
  seed_id: seed_hermes_a0b1
  created_at: "2026-06-10T12:00:00.000Z"
hermes:
  kind: cron
  id: a0b1
  profile: default
  scopes:
    - "shell:execute"
    - "network:read"
    - "telegram:write"
  delivery:
    - to: "telegram:-1001234567890"
      status: awaiting_review
  left_out: []
  record:
    id: a0b1
    name: "Pond check"
    prompt: "Run `date +%A`, then say which of \"the beds\" need covering."
    schedule:
      kind: cron
      expr: "0 9 * * *"
    skills:
      - frost-watch
    deliver: "telegram:-1001234567890"
