module isoscope/tests/circl

go 1.26.8

require github.com/cloudflare/circl v1.6.5

require golang.org/x/sys v0.47.0 // indirect
