"""The report as text: `document` chooses the blocks, and each format draws them."""
