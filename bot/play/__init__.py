"""Where rules meet the database. Every change goes through the transaction in `moves`."""
