"""Between games: requests, projects, treasure, the GM's desk, the advance of days and reports."""
