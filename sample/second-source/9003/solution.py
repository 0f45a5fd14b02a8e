class Solution:
    def isMirrored(self, banner: str, skipSpaces: bool) -> bool:
        letters = [letter for letter in banner if letter != " " or not skipSpaces]
        return all(letters[i] == letters[-1 - i] for i in range(len(letters) // 2))
