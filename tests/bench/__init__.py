"""`make bench`: Isoscope beside highctidh's assembly build. docs/performance.md has the method."""
