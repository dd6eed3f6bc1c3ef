"""Needleman-Wunsch as textbooks and the thesis's figure III.4 give it: the oracle for alignment."""

INSERT, DELETE, MATCH = range(3)


def needleman_wunsch(first, second):
    """The edit distance, and for each matched position of `first` its position in `second`."""
    rows, columns = len(first) + 1, len(second) + 1
    cost = [[0] * columns for _ in range(rows)]
    move = [[INSERT] * columns for _ in range(rows)]
    for i in range(1, rows):
        cost[i][0], move[i][0] = i, DELETE
    for j in range(1, columns):
        cost[0][j] = j
    for i in range(1, rows):
        for j in range(1, columns):
            options = (
                cost[i][j - 1] + 1,
                cost[i - 1][j] + 1,
                cost[i - 1][j - 1] + (first[i - 1] != second[j - 1]),
            )
            cost[i][j] = min(options)
            move[i][j] = options.index(cost[i][j])
    table = {}
    i, j = rows - 1, columns - 1
    while i or j:
        step = move[i][j]
        if step == MATCH and first[i - 1] == second[j - 1]:
            table[i - 1] = j - 1
        i, j = i - (step != INSERT), j - (step != DELETE)
    return cost[-1][-1], table
