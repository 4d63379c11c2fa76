"""What every such table has, even with an empty ruleset: stats, tracks, pools and free rolls."""
