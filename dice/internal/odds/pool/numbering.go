package pool

import "slices"

// goldenRatio spreads close numbers over the high bits of a hash.
const goldenRatio = 0x9e3779b97f4a7c15

// vectors numbers the distinct lists of integers that it is given.
type vectors struct {
	// An open hash table of ids plus 1: a map would need each list turned into a string.
	table        []int32
	flat         []int
	width, count int
}

func (v *vectors) id(vector []int) int {
	if v.width = len(vector); 2*v.count >= len(v.table) {
		v.table = make([]int32, max(2*len(v.table), 16))
		for id := range v.count {
			*v.slot(v.at(id)) = int32(id + 1)
		}
	}
	slot := v.slot(vector)
	if *slot == 0 {
		v.count, v.flat = v.count+1, append(v.flat, vector...)
		*slot = int32(v.count)
	}
	return int(*slot) - 1
}

// slot returns the vector's place in the table, or the free one where it belongs.
func (v *vectors) slot(vector []int) *int32 {
	var hash uint64
	for _, n := range vector {
		hash = (hash ^ hash>>29 ^ uint64(n)) * goldenRatio
	}
	for at := hash >> 32; ; at++ {
		if slot := &v.table[at&uint64(len(v.table)-1)]; *slot == 0 || slices.Equal(v.at(int(*slot)-1), vector) {
			return slot
		}
	}
}

func (v *vectors) at(id int) []int { return v.flat[id*v.width : (id+1)*v.width] }

// pairs numbers the distinct pairs of small numbers that it is given.
type pairs struct {
	ids  grid
	list [][2]int
}

func (p *pairs) id(x, y int) int {
	slot := p.ids.at(x, y)
	if *slot == 0 {
		p.list = append(p.list, [2]int{x, y})
		*slot = int32(len(p.list))
	}
	return int(*slot) - 1
}

// grid holds a number for each pair of small numbers: in rows near the origin, in a map beyond.
type grid struct {
	rows [][]int32
	far  map[[2]int]*int32
}

func (g *grid) at(x, y int) *int32 {
	if x < len(g.rows) && y < len(g.rows[x]) {
		return &g.rows[x][y]
	}
	return g.grow(x, y)
}

func (g *grid) grow(x, y int) *int32 {
	if reach := (1 << 23) / (x + 4); y < reach {
		if x >= len(g.rows) {
			g.rows = append(g.rows, make([][]int32, x+1-len(g.rows))...)
		}
		row := make([]int32, min(y+y/2+4, reach))
		copy(row, g.rows[x])
		g.rows[x] = row
		return &row[y]
	}
	slot := g.far[[2]int{x, y}]
	if slot == nil {
		if g.far == nil {
			g.far = map[[2]int]*int32{}
		}
		slot = new(int32)
		g.far[[2]int{x, y}] = slot
	}
	return slot
}
