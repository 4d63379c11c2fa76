"""What every table has, whatever its features. It asks each `Feature`, and never names one."""
