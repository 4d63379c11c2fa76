"""The database: its schema, queries and migrations. It stores text and knows no rule."""
