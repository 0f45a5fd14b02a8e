# The default references: result files that LiveCodeBench publishes (MIT), with the verdicts of its own judge.
# Programs are tried in this order. `multi-lcb follow` moves the pin.
# To add a file, give its path and its blob id from `git ls-tree -r`.
repo: LiveCodeBench/submissions
revision: "c5cece881929fff5213797a22d94107a36dd2be3"
files:
  "O3 (High)/Scenario.codegeneration_1_0.2_eval_all.json": "e446012a33915b77428818e774ed5b9d5926e2e4"
  "O4-Mini (High)/Scenario.codegeneration_1_0.2_eval_all.json": "37f79188fe36a1bed2b164554fd700dcd26ba9e5"
  "O3-Mini-2025-01-31 (High)/Scenario.codegeneration_1_0.2_eval_all.json": "220fb1c3f21a6c7ce962a5f465e4c2446c766776"
  "Gemini-2.5-Pro-06-05/Scenario.codegeneration_1_0.2_eval_all.json": "31e9708848b9aa4156a99d31dada3dda89cb4a1b"
  "Gemini-2.5-Flash-05-20/Scenario.codegeneration_1_0.2_eval_all.json": "c7801f64f402f09aea9b3cf8ae9def1ce5ce64ab"
  "DeepSeek-R1-0528/Scenario.codegeneration_10_0.6_eval_all.json": "5d48e1ceb3d12f136af07f7d3b990cb3b6209931"
  "Claude-Opus-4 (Thinking)/Scenario.codegeneration_1_0.2_eval_all.json": "a1a2be06740b98a3acb4887bdc9bd6bc8bdec2d6"
  "Claude-Sonnet-4 (Thinking)/Scenario.codegeneration_1_0.2_eval_all.json": "95c58ee184af0078c1170069dfb3ea662ff0d442"
  "Qwen3-235B-A22B/Scenario.codegeneration_1_0.6_eval_all.json": "75654f472b50a12bac69996eb83cb76d188aee45"
  "Grok-3-Mini (High)/Scenario.codegeneration_1_0.4_eval_all.json": "1425ff71bfda5c9d003774eb2dd6fbe43ef61298"
  "O1-Mini-2024-09-12/Scenario.codegeneration_1_0.2_eval_all.json": "bb4795ff512a5843fd67420f59ee295a94a1e497"
  "O1-Preview-2024-09-12/Scenario.codegeneration_1_0.2_eval_all.json": "f7cec1a3ce2b5b348e12d1fc92dbe56d226663c9"
