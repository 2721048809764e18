package pool

import "github.com/alea-dice/alea/dice/internal/base/value"

// digits reads a list of whole gains, such as each side's losses, as one number, so that the walk can carry their total.
type digits []struct{ least, base int64 }

// asDigits returns the pairing with numbers for its gains, if they are lists of small integers and so many pairs are sure to give a list of them.
func (p *pairing) asDigits(fewest, most int) (*pairing, digits) {
	const largest = 1 << 10
	if p.reduction != Total || fewest == 0 || most > largest || len(p.gains) == 0 || p.gains[0].Kind() != value.ListKind {
		return p, nil
	}
	d := make(digits, p.gains[0].Width())
	for _, gain := range p.gains {
		if gain.Kind() != value.ListKind || gain.Width() != len(d) {
			return p, nil
		}
		for i, item := range gain.Items() {
			n, isSmall := item.Int64()
			if !isSmall || n < -largest || n > largest || item.Kind() == value.BoolKind && fewest == 1 {
				return p, nil
			}
			d[i].least, d[i].base = min(d[i].least, n*int64(most)), max(d[i].base, n*int64(most))
		}
	}
	room := int64(1)
	for i := range d {
		d[i].base += 1 - d[i].least
		if room *= d[i].base; room > largestScore {
			return p, nil
		}
	}
	own := *p
	own.gains = make([]pairGain, len(p.gains))
	for at, gain := range p.gains {
		var number int64
		for i, item := range gain.Items() {
			n, _ := item.Int64()
			number = number*d[i].base + n
		}
		own.gains[at] = pairGain{value.Int(number), true}
	}
	return &own, d
}

// list returns what a total of those numbers stands for.
func (d digits) list(total int64) value.Value {
	items := make([]value.Value, len(d))
	for i := len(d) - 1; i >= 0; i-- {
		n := ((total-d[i].least)%d[i].base+d[i].base)%d[i].base + d[i].least
		items[i], total = value.Int(n), (total-n)/d[i].base
	}
	return value.List(items)
}
