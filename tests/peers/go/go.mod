module isoscope/tests/go

go 1.22

require (
	codeberg.org/vula/highctidh v1.0.2025051200
	isoscope v0.0.0
)

require github.com/mattn/go-pointer v0.0.1 // indirect

replace isoscope => ../../../core/go
