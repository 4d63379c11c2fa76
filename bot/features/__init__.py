"""What every table has, whatever its game: a package for each subject."""
