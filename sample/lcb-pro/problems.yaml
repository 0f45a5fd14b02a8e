# Model-written problems. write_upstream.py writes them in LiveCodeBench-Pro's layout.
# Each test is an input and its answer. The first is added to the statement as its example.

- problem_id: 9101A
  problem_title: Rising Tides
  difficulty: easy
  splits: [quater_2024_10_12, biannual_2024_7_12]
  config: {type: default, time_limit: 1s, memory_limit: 256m}
  checker: tokens.cpp
  statement: |
    A gauge notes the height of the water once an hour. A rise is a run of consecutive notes in which each is higher than the one before.
    One note alone is a rise too. Find the number of notes in the longest rise.

    Input

    The first line has t (1 <= t <= 100), the number of cases. A case has a line with n (1 <= n <= 1000), and a line with n heights
    (-10^9 <= h <= 10^9).

    Output

    For each case, print the length of its longest rise.
  tests:
    - ["2\n5\n1 2 2 3 4\n1\n7\n", "3\n1\n"]
    - ["3\n4\n4 3 2 1\n4\n5 5 5 5\n6\n-3 -2 -1 0 1 2\n", "1\n1\n6\n"]
    - ["1\n7\n-1000000000 0 1000000000 1 2 3 0\n", "3\n"]
    - ["2\n6\n9 1 2 3 4 0\n2\n1 2\n", "4\n2\n"]

- problem_id: 9101B
  problem_title: Two Crates
  difficulty: medium
  splits: [quater_2025_1_3, biannual_2025_1_6]
  config: {type: default, time_limit: 2s, memory_limit: 256m}
  checker: pair.cpp
  statement: |
    A ferry sails only with two crates that weigh exactly w together. Choose two of the n crates on the quay.

    Input

    The first line has n and w (2 <= n <= 200000, 2 <= w <= 2 * 10^9). The second has the n weights (1 <= a <= 10^9).

    Output

    Print the numbers of two different crates, counted from 1, or -1 if no two will do. If there are several answers, print any.
  tests:
    - ["4 5\n1 2 3 4\n", "1 4\n"]
    - ["3 4\n2 1 5\n", "-1\n"]
    - ["5 6\n3 3 3 3 3\n", "5 2\n"]
    - ["3 2000000000\n1000000000 7 1000000000\n", "3 1\n"]
    - ["6 10\n9 4 8 6 2 1\n", "3 5\n"]

- problem_id: 9102C
  problem_title: Kite String
  difficulty: hard
  splits: [biannual_2025_1_6]
  config: {type: default, time_limit: 1500ms, memory_limit: 512m}
  checker: close.cpp
  statement: |
    A kite's string is pulled tight through n rings in the plane, in their order. Find its length from the first ring to the last.

    Input

    The first line has n (2 <= n <= 1000). Each of the next n has a ring's integer coordinates x and y (|x|, |y| <= 10^6).

    Output

    Print the length. It is right if its absolute or relative error is at most 10^-6.
  tests:
    - ["3\n0 0\n3 4\n4 5\n", "6.414213562\n"]
    - ["2\n5 5\n5 5\n", "0.000000000\n"]
    - ["2\n-1000000 -1000000\n1000000 1000000\n", "2828427.124746190\n"]
    - ["4\n0 0\n1 2\n0 0\n-1 3\n", "7.634413615\n"]

- problem_id: 9102D
  problem_title: Hidden Floor
  difficulty: medium
  splits: [quater_2025_1_3, biannual_2025_1_6]
  config: {type: interactive, time_limit: 1s, memory_limit: 256m}
  statement: |
    This is an interactive problem. A lift is stuck on one of the floors 1 to 1000. Print "? x" to learn whether it is below floor x:
    the reply is 1 if so, and else 0. After at most ten questions, print "! x" with its floor.
  tests: []
