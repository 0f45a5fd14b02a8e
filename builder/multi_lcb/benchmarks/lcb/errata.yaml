# Corrections that a statement alone does not give. The format is in docs/checkers.md.
tasks:
  # Several answers are right.
  - question_id: abc311_c
    checker: abc311_c
    reason: Any directed cycle is right, starting at any of its vertices.
  - question_id: abc315_e
    checker: abc315_e
    reason: Any order of the needed books that respects their prerequisites is right.
  - question_id: abc326_d
    checker: abc326_d
    reason: Any grid that meets the conditions is right.
  - question_id: abc333_e
    checker: abc333_e
    reason: Any choice of potions that reaches the least maximum is right.
    note: The stored answer to the third sample is not the statement's and is wrong. The checker excludes it.
  - question_id: abc335_d
    checker: abc335_d
    reason: Any path of the dragon around the centre is right.
  - question_id: abc343_a
    checker: abc343_a
    reason: Any digit but the sum is right.
  - question_id: abc343_e
    checker: abc343_e
    reason: Any placement of the cubes with the given volumes is right.
  - question_id: abc350_c
    checker: abc350_c
    reason: Any list of fewer than N swaps that sorts the permutation is right.
    note: LiveCodeBench reports tests that were scraped wrongly. The checker excludes those that it finds.
    input_format: |  # It has no sample to confirm the statement's.
      N
      A_1 ... A_N
  - question_id: abc362_c
    checker: abc362_c
    reason: Any sequence within the ranges that sums to 0 is right.
  - question_id: abc363_f
    checker: abc363_f
    reason: Any palindromic product with the value N is right.
  - question_id: abc366_g
    checker: abc366_g
    reason: Any numbering in which each vertex's neighbours XOR to 0 is right.
  - question_id: abc373_g
    checker: abc373_g
    reason: Any matching without a crossing is right.
  - question_id: abc396_e
    checker: abc396_e
    reason: Any good sequence with the least sum is right.
  - question_id: abc397_d
    checker: abc397_d
    reason: Any pair whose cubes differ by N is right.
    note: A stored answer is reported to be wrong. The checker excludes those that it finds.
  - question_id: arc181_c
    checker: arc181_c
    reason: Any grid whose rows and columns are in the given orders is right.
  - question_id: arc183_d
    checker: arc183_d
    reason: Any order of removals with the greatest score is right.
  - question_id: arc185_c
    checker: arc185_c
    reason: Any three elements that sum to X are right.
  - question_id: arc188_c
    checker: arc188_c
    reason: Any set of confused villagers that leaves no contradiction is right.
  - question_id: arc190_a
    checker: arc190_a
    reason: Any choice of operations with the least cost is right.
    note: A stored answer is reported to be wrong. The checker excludes those that it finds.
  - question_id: arc191_c
    checker: arc191_c
    reason: Any A that has the order N modulo M is right.
  - question_id: arc195_c
    checker: arc195_c
    reason: Any closed tour of the pieces is right.

  # The statement allows any answer, but there is only one.
  - question_id: abc327_b
    checker: tokens
    reason: A^A grows strictly with A, so there is at most one answer.
  - question_id: abc398_f
    checker: tokens
    reason: A palindrome of at most twice the length of S is fixed by S, so the shortest is unique.

  # There is one answer, and the checker works it out.
  - question_id: "3763"
    checker: "3763"
    reason: The tolerance is around the exact height, which the checker computes; stored answers are approximate.
  - question_id: arc189_a
    checker: arc189_a
    reason: A stored answer is reported to be wrong, so the checker computes the count.
  - question_id: arc192_b
    checker: arc192_b
    reason: A stored answer is reported to be wrong, so the checker computes the winner.

  # The Input section does not give the format in its usual notation.
  - question_id: 1873_A
    input_format: |
      t
      case_1
      ...
      case_t
      Each is:
      s
    constraints:
      - line: The only line of each test case
        means: [s is a permutation of abc]
  - question_id: abc302_e
    input_format: |
      N Q
      query_1
      ...
      query_Q
      Each is:
      1 u v
      2 v

  # A hidden test is reported to break the constraints.
  - question_id: "3308"
    note: A hidden test passes an empty string. The check of the statement's constraints excludes it.
  - question_id: "3363"
    validators: ["3363"]
    reason: A hidden test is reported to take an ID's count below 0, so each input is checked for that.
  - question_id: abc392_f
    validators: [abc392_f]
    reason: A hidden test is reported to break the constraints, so each input is checked for 1 <= P_i <= i.
