package eval

import "github.com/alea-dice/alea/dice/internal/base/value"

// wholeCalls are the calls of one function on small whole numbers, as most are. Those that differ only a
// little in the last argument share a page, since a recursion asks for them at about the same time.
type wholeCalls map[uint64]*[pageLength]*memo

const pageLength = 8

func (c wholeCalls) find(key uint64) *memo {
	if page := c[key/pageLength]; page != nil {
		return page[key%pageLength]
	}
	return nil
}

// entry returns the memo under a key, which is new if there was none.
func (c wholeCalls) entry(key uint64) *memo {
	page := c[key/pageLength]
	if page == nil {
		page = new([pageLength]*memo)
		c[key/pageLength] = page
	}
	if page[key%pageLength] == nil {
		page[key%pageLength] = &memo{}
	}
	return page[key%pageLength]
}

func (c wholeCalls) drop(isOld func(*memo) bool) {
	for number, page := range c {
		for i, entry := range page {
			if entry != nil && isOld(entry) {
				page[i] = nil
			}
		}
		if *page == [pageLength]*memo{} {
			delete(c, number)
		}
	}
}

// wholesKey is value.Pack for the arguments of a call.
func wholesKey(parameters []Scope) (key uint64, ok bool) {
	if len(parameters) > value.MostPacked {
		return 0, false
	}
	var arguments [value.MostPacked]value.Value
	for i := range parameters {
		arguments[i], ok = parameters[i].result.Value()
		if !ok || parameters[i].recipe != nil && !parameters[i].evaluated {
			return 0, false
		}
	}
	return value.Pack(arguments[:len(parameters)])
}
