package value

// WordGCD returns the greatest common divisor, which is never negative.
func WordGCD[T uint | uint64 | int64](a, b T) T {
	for b != 0 {
		a, b = b, a%b
	}
	if a < 0 {
		return -a
	}
	return a
}
