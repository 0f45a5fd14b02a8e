# The default references: result files that LiveCodeBench publishes (MIT), with the verdicts of its own judge.
# These are the reasoning models' files. To add another, give its path and its blob id from `git ls-tree -r`.
repo: LiveCodeBench/submissions
revision: "4d04b02a01c81b0a7207bafdcda35efad9e39b8c"
files:
  O3-Mini-2025-01-31 (N=1) (High)/Scenario.codegeneration_1_0.2_eval_all.json: "dc31ef33523e0a95807c039342b1bf63e8975789"
  O1-2024-12-17 (N=1) (High)/Scenario.codegeneration_1_0.2_eval_all.json: "a7945c3003ad80b2f440df15573404c1fcd604f7"
  O3-Mini-2025-01-31 (N=1) (Med)/Scenario.codegeneration_1_0.2_eval_all.json: "ecafa5fd66723d4494dfa869e7bb53529dc27dd8"
  O1-2024-12-17 (N=1) (Med)/Scenario.codegeneration_1_0.2_eval_all.json: "5909ed1393a8d4eebdfe2fe562c22402fd55ace6"
  O3-Mini-2025-01-31 (N=1) (Low)/Scenario.codegeneration_1_0.2_eval_all.json: "455c653155033c74c0557061fbe783824dfad88c"
  O1-2024-12-17 (N=1) (Low)/Scenario.codegeneration_1_0.2_eval_all.json: "1cbeaece9bae196c36a3c59286473ecb16c50284"
  O1-Mini-2024-09-12 (N=1)/Scenario.codegeneration_1_0.2_eval_all.json: "bb4795ff512a5843fd67420f59ee295a94a1e497"
  O1-Preview-2024-09-12 (N=1)/Scenario.codegeneration_1_0.2_eval_all.json: "f7cec1a3ce2b5b348e12d1fc92dbe56d226663c9"
  Gemini-Flash-2.0-Thinking-01-21 (N=1)/Scenario.codegeneration_1_0.2_eval_all.json: "900bac1b2522a6505cc3004f038f837dbca740c2"
  Gemini-Flash-2.0-Thinking-12-19 (N=1)/Scenario.codegeneration_1_0.2_eval_all.json: "2561495c034f1fa1d1294e60e4c412d0f6ae0387"
  QwQ-32B-Preview (N=1)/Scenario.codegeneration_1_0.2_eval_all.json: "7e45432f03e316c9ee10e0b0df1e74340a518ff5"
  DeepSeek-R1-Preview/Scenario.codegeneration_10_0.2_eval_all.json: "1c2faf3b2fdf163fcc9ce10e8f742a8b8507286d"
  Kimi-k1.5-IOI/Scenario.codegeneration_10_0.8_eval_all.json: "6b0df4c8505b294addc9a339970b8485a6479ea7"
