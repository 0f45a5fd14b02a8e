class Solution:
    def turnShelves(self, shelves: list[list[int]]) -> list[list[int]]:
        for shelf in shelves:
            for i in range(len(shelf) // 2):
                shelf[i], shelf[-1 - i] = shelf[-1 - i], shelf[i]
        return shelves
