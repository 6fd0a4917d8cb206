"""ForeSight: one engine, and a record for each edition."""
