from itertools import compress


class Solution:
    def markedNotes(self, notes: list[str], marks: list[str]) -> list[str]:
        return list(compress(notes, (mark != "drop" for mark in marks)))
