# Corrections that a statement alone does not give. The format is in docs/reference/errata.md.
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
    constraints:
      - {line: there is at least one arrangement, means: []}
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
    constraints:
      - {line: all elements of X and Y are between, means: []}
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

  # The statement seems to allow several answers, but there is only one.
  - question_id: abc327_b
    checker: tokens
    reason: A^A grows strictly with A, so there is at most one answer.
  - question_id: abc398_f
    checker: tokens
    reason: A palindrome of at most twice the length of S is fixed by S, so the shortest is unique.
  - question_id: abc366_b
    checker: tokens
    reason: The conditions fix every character of each line, and where the line ends, so there is one answer.

  # There is one answer, and the checker works it out.
  - question_id: "3763"
    checker: "3763"
    reason: The tolerance is around the exact height, which the checker computes; stored answers are approximate.
    constraints:
      - line: The total area of all the squares
        implied_by: [sum(l_i * l_i) <= 10^12]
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
    constraints:
      - line: will not be negative
        implied_by: []
  - question_id: abc392_f
    validators: [abc392_f]
    reason: A hidden test is reported to break the constraints, so each input is checked for 1 <= P_i <= i.

  # A line is misprinted, or in words that the reader lacks. These and the next are model-written.
  - question_id: "2839"
    constraints:
      - {line: "x_i == queries[i][1]", means: []}
      - {line: "y_i == queries[i][2]", means: []}
  - question_id: "2892"
    constraints:
      - line: 1 <= num[i] <= 200
        means: ["1 <= nums[i] <= 200"]
  - question_id: "3114"
    constraints:
      - line: 1 <= n == maxHeights <= 10^3
        means: [1 <= maxHeights.length <= 10^3]
  - question_id: "3203"
    constraints:
      - {line: "a_i == queries[i][0]", means: []}
      - {line: "c_i == queries[i][2]", means: []}
  - question_id: "3334"
    constraints:
      - line: possible to redistribute packs
        means: [sum(apple) <= sum(capacity)]
  - question_id: "3560"
    constraints:
      - line: positions[i] != [kx, ky]
        means: ["positions[i][0] != kx or positions[i][1] != ky"]
  - question_id: "3562"
    constraints:
      - line: 1 <= intevals.length
        means: [1 <= intervals.length <= 5 * 10^4]
  - question_id: "3781"
    constraints:
      - line: lies on the boundary
        means: ["0 <= xi, yi <= side", xi == 0 or xi == side or yi == 0 or yi == side]
  - question_id: abc307_c
    constraints:
      - line: each contain at least one black square
        means: ["A contains at least one #", "B contains at least one #", "X contains at least one #"]
  - question_id: abc321_c
    constraints:
      - line: At least K 321-like Numbers exist
        means: [K <= 1022]
  - question_id: abc340_a
    constraints:
      - line: There is an arithmetic sequence
        means: [(B - A) % D = 0]
  - question_id: abc351_d
    constraints:
      - line: at least one cell without a magnet
        means: [There is at least one . in S]
  - question_id: abc362_b
    constraints:
      - line: are not collinear
        means: [(x_B - x_A) * (y_C - y_A) != (x_C - x_A) * (y_B - y_A)]
  - question_id: abc378_d
    constraints:
      - line: There is at least one empty cell
        means: [There is at least one . in S]
  - question_id: abc383_b
    constraints:
      - line: at least two floor cells
        means: [There are at least two . in S]
  - question_id: abc385_d
    constraints:
      - line: There is no house at
        means: [X_i != S_x or Y_i != S_y]
  - question_id: abc390_c
    constraints:
      - line: at least one cell that is already painted black
        means: ["There is at least one # in S"]
  - question_id: abc400_d
    constraints:
      - line: the fish shop are roads
        means: ["S_{A,B} = .", "S_{C,D} = ."]
  - question_id: arc192_e
    constraints:
      - line: There is at least one block
        means: [0 < L or R < W or 0 < D or U < H]
      - {line: exactly one block at each lattice point, means: []}

  # Generated inputs keep to less than the statement allows, since that is what a check can say.
  - question_id: "2757"
    constraints:
      - implied_by: [num1 and num2 consist of digits, num1 and num2 have no leading zeros, num1.length <= num2.length <= 22]
  - question_id: "3044"
    constraints:
      - line: you can collect elements
        implied_by: [nums is a permutation of 1 to n]
  - question_id: "3243"
    constraints:
      - line: digits which are at most limit
        implied_by: ["s consists of digits from '0' to '4'", 4 <= limit, s.length <= 16]
  - question_id: "3373"
    constraints:
      - line: number of prime numbers
        implied_by: ["There is at least one i such that nums[i] == 2"]
  - question_id: "3438"
    constraints:
      - implied_by: ["0 <= queries[i][1] < nums.length"]
  - question_id: "3715"
    constraints:
      - line: are non-overlapping
        implied_by: ["coins[i][1] < coins[i + 1][0]"]
  - question_id: "3720"
    constraints:
      - line: they must have unique weights
        implied_by: [All W_i are distinct]
  - question_id: abc313_b
    constraints:
      - line: at least one way to determine superiorities
        implied_by: [A_i < B_i]
  - question_id: abc314_e
    constraints:
      - line: 'S _ {i,j}\gt0'
        implied_by: ["1 <= S_{i,j}"]
  - question_id: abc338_f
    constraints:
      - line: does not contain negative cycles
        implied_by: [0 <= W_i]
  - question_id: abc360_a
    constraints:
      - implied_by: ["S consists of R, M, and S"]
  - question_id: abc372_f
    constraints:
      - line: directed edges are distinct
        implied_by: ["(X_i, Y_i) are distinct", X_i % N + 1 != Y_i]
  - question_id: abc393_f
    constraints:
      - line: '\min\lbrace A_1'
        implied_by: [A_1 <= X_i <= 10^9]
      - {line: "It is guaranteed that X[i] >= min", means: []}
  - question_id: abc395_e
    constraints:
      - line: you can reach vertex N from vertex 1
        implied_by: [The given graph is connected]

  # A sentence reads like a promise, and asks nothing that the constraints do not.
  - question_id: "3032"
    constraints:
      - {line: having a unique id, means: []}
  - question_id: "3362"
    constraints:
      - {line: The uniqueness array of nums is the sorted array, means: []}
  - question_id: "3395"
    constraints:
      - {line: known to be a concatenation of anagrams, means: []}
  - question_id: "3495"
    constraints:
      - {line: there is no obstacle at this coordinate, means: []}
  - question_id: "3553"
    constraints:
      - {line: will always represent a valid, means: []}
      - {line: will always have the letter first, means: []}
  - question_id: "3588"
    constraints:
      - {line: Bob will never summon, means: []}
  - question_id: "3779"
    constraints:
      - {line: and each pizza can be eaten only once, means: []}
  - question_id: "3783"
    constraints:
      - {line: an alternating permutation is, means: []}
  - question_id: "3788"
    constraints:
      - {line: All elements in the subarray are unique, means: []}
  - question_id: abc301_e
    constraints:
      - {line: there are exactly one start, means: []}
  - question_id: abc304_d
    constraints:
      - {line: no strawberries along the edges, means: []}
  - question_id: abc320_b
    constraints:
      - {line: there is always a contiguous substring, means: []}
  - question_id: abc321_e
    constraints:
      - {line: There is a tree with N vertices, means: []}
  - question_id: abc322_c
    constraints:
      - {line: launched on the last day, means: []}
      - {line: is guaranteed.), means: []}
  - question_id: abc324_c
    constraints:
      - {line: is known to hold, means: []}
  - question_id: abc338_e
    constraints:
      - {line: It is guaranteed that all the values, means: []}
  - question_id: abc339_d
    constraints:
      - {line: two players on distinct empty cells, means: []}
  - question_id: abc343_b
    constraints:
      - {line: There is a simple undirected graph G, means: []}
  - question_id: abc365_d
    constraints:
      - {line: there exists a sequence of moves, means: []}
  - question_id: abc366_a
    constraints:
      - {line: There are N valid votes, means: []}
  - question_id: abc371_c
    constraints:
      - {line: You are given simple undirected graphs, means: []}
  - question_id: abc374_f
    constraints:
      - {line: it is known that order i, means: []}
  - question_id: abc378_f
    constraints:
      - {line: always yields a graph, means: []}
  - question_id: abc384_c
    constraints:
      - {line: all of them solved at least one, means: []}
      - {line: for every non-empty subsequence, means: []}
  - question_id: abc386_e
    constraints:
      - {line: It is guaranteed that the binomial, means: []}
  - question_id: abc390_e
    constraints:
      - {line: exactly one of vitamins, means: []}
  - question_id: abc390_g
    constraints:
      - {line: There are N! permutations, means: []}
  - question_id: arc185_d
    constraints:
      - {line: There is a tree with N, means: []}
