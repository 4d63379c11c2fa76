"""What every table has, whichever game it plays: a package for each subject."""
