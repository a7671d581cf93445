module isoscope/examples/katzenpost

go 1.26.2

require (
	github.com/katzenpost/hpqc v0.0.85-0.20260715190213-e598e7ee2843
	isoscope v0.0.0
)

replace isoscope => ../..
