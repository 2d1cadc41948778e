"""Pictures of tables and trees."""
