package held

import "math"

// rewriter puts expressions in the place of leaves.
type rewriter struct {
	*algebra
	mask    uint64 // has the bit of each leaf that may change
	replace func(*leaf) Expr
	done    map[*node]Expr
}

func maskOf(leaves []*leaf) (mask uint64) {
	for _, l := range leaves {
		mask |= l.bit()
	}
	return mask
}

const allLeaves = math.MaxUint64

// rewrite returns x with its leaves replaced, and simplified.
func (r *rewriter) rewrite(x Expr) Expr {
	switch n := x.node; {
	case n == nil || n.mask&r.mask == 0:
		return x
	case n.leaf != nil:
		return r.replace(n.leaf)
	}
	return r.rebuild(x.node)
}

// part is rewrite for an argument, which other nodes may share.
func (r *rewriter) part(x Expr) Expr {
	if x.node == nil || x.node.size < sharedSize || x.node.mask&r.mask == 0 {
		return r.rewrite(x)
	}
	rewritten, known := r.done[x.node]
	if !known {
		rewritten = r.rebuild(x.node)
		if r.done == nil {
			r.done = map[*node]Expr{}
		}
		r.done[x.node] = rewritten
	}
	return rewritten
}

func (r *rewriter) rebuild(n *node) Expr {
	first := r.part(n.args[0])
	if isBranch := n.op == ifOp || n.op == pickOp || n.op == givenOp && first != no; isBranch && first.node == nil && !first.value.IsOpen() {
		return r.part(n.args[n.chosen(first.value)])
	}
	base := len(r.stack)
	r.stack = append(r.stack, first)
	for _, arg := range n.args[1:] {
		if last := r.stack[len(r.stack)-1]; n.op == andOp && last == no || n.op == orOp && last == yes || n.op == givenOp && last == no {
			break
		}
		rewritten := r.part(arg)
		r.stack = append(r.stack, rewritten)
	}
	made := r.make(n.rule, r.stack[base:]...)
	r.stack = r.stack[:base]
	return made
}

// replaceLeaves asks replace once about each leaf of x.
func (a *algebra) replaceLeaves(x Expr, replace func(*leaf) Expr) Expr {
	replaced := map[*leaf]Expr{}
	r := rewriter{algebra: a, mask: allLeaves, replace: func(l *leaf) Expr {
		if _, known := replaced[l]; !known {
			replaced[l] = replace(l)
		}
		return replaced[l]
	}}
	return r.rewrite(x)
}
