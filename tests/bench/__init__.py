"""`make bench`: Isoscope beside highctidh and PARI/GP. docs/performance.md has the method."""
