"""The Notes tab: a page as rows, the cursor on it, the outline and the search."""
