module isoscope

go 1.22
