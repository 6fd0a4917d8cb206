"""Reading older saves. Each migration turns plain JSON of one format into that of the next."""
