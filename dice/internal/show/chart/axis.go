package chart

import (
	"math"
	"strconv"
	"strings"
)

// Axis says how to label one direction of a plot.
type Axis struct {
	Title   string
	Percent bool // values are chances
	Whole   bool // only integers get ticks
}

// Tick is a labelled place on an axis.
type Tick struct {
	At    float64
	Label string
}

// CanPlot reports whether ticks can tell the numbers from low to high apart.
func CanPlot(low, high float64) bool {
	size := max(math.Abs(low), math.Abs(high))
	return size < 1e300 && (size == 0 || size > 1e-300) && (low == high || high-low > size*1e-11)
}

// Cover returns at most about that many round ticks, the first and last of which enclose low and high.
func (a Axis) Cover(low, high float64, most int) []Tick {
	if low == high {
		low, high = min(low, 0), max(high, 0)
	}
	if low == high {
		high = 1
	}
	step := a.roundStep((high - low) / float64(most))
	return a.ticks(math.Floor(low/step+slack), math.Ceil(high/step-slack), step)
}

// Within returns round ticks from low to high, as many as have room on an axis
// of that length, given the room that a label needs.
func (a Axis) Within(low, high, length float64, room func(label string) float64) []Tick {
	if low == high {
		return []Tick{{low, strconv.FormatFloat(low, 'g', 12, 64)}}
	}
	const most = 32
	var ticks []Tick
	for step := a.roundStep((high - low) / most); ; step = a.roundStep(step * 1.5) {
		fewer := a.ticks(math.Ceil(low/step-slack), math.Floor(high/step+slack), step)
		if len(fewer) == 0 {
			return ticks[:min(len(ticks), 1)]
		}
		ticks = fewer
		needed := 0.0
		for _, tick := range ticks {
			needed = max(needed, room(tick.Label))
		}
		if len(ticks) == 1 || needed <= length*step/(high-low) {
			return ticks
		}
	}
}

// slack keeps rounding error from adding or losing a tick.
const slack = 1e-9

// roundStep returns the least of 1, 2 or 5 times a power of ten that is no less than rough.
func (a Axis) roundStep(rough float64) float64 {
	if a.Whole && rough < 1 {
		return 1
	}
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= rough*(1-slack) {
			return factor * power
		}
	}
	return 10 * power
}

func (a Axis) ticks(first, last, step float64) []Tick {
	var ticks []Tick
	for i := first; i <= last; i++ {
		ticks = append(ticks, Tick{i * step, a.label(i*step, step)})
	}
	return ticks
}

func (a Axis) label(at, step float64) string {
	unit := ""
	if a.Percent {
		at, step, unit = 100*at, 100*step, "%"
	}
	places := max(-int(math.Floor(math.Log10(step)+slack)), 0)
	switch {
	case at == 0:
		return "0" + unit
	case places > 6 || step >= 1e7:
		short := strconv.FormatFloat(at, 'e', 12, 64)
		digits, exponent, _ := strings.Cut(short, "e")
		power, _ := strconv.Atoi(exponent)
		return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".") + "e" + strconv.Itoa(power) + unit
	}
	return strconv.FormatFloat(at, 'f', places, 64) + unit
}
