class Solution:
    def flattenTable(self, table: list[list[str]], separator: str) -> str:
        text = ""
        for row in table:
            text += "["
            for place, cell in enumerate(row):
                text += separator + cell if place else cell
            text += "]"
        return text
