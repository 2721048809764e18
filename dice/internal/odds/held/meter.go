package held

// meter sees to it that holding rolls is never much worse than listing them, and that a hopeless tree is refused early.
type meter struct {
	cases    float64 // of listing
	start    float64 // the work done before the first run
	overhead float64 // the work that listing would not have done
	runs     float64
}

const (
	caseWork  = 2000 // about what listing spends on one case, besides the program's own work
	runWork   = 4000 // and holding on one run, besides solving
	freeWork  = 1e6
	trialWork = 1e9 // after which the size of the tree is estimated
)

func (w *World) addOverhead(work float64) {
	w.meter.overhead += work
	if w.meter.overhead > freeWork+caseWork*w.meter.cases {
		panic(w.GiveUp)
	}
}

// checkRun is called after each run.
func (w *World) checkRun() {
	w.meter.runs++
	w.budget.Charge(runWork)
	if len(w.path) > 0 {
		w.addOverhead(runWork)
	}
	spent := w.budget.Spent() - w.meter.start
	if spent < trialWork || w.meter.runs < 100 {
		return
	}
	runs := w.meter.runs / w.progress()
	w.budget.Listing(runs, "combinations of what is asked about the rolls that it fixes", spent/w.meter.runs*(runs-w.meter.runs), 0,
		"ask fewer separate questions of one roll: add counts up or compare them before an if, a die or a function needs their values,\nor write the rule face by face with fold")
}

// progress estimates the share of the runs that are done, as if all answers to a question led to as many, or else to as many
// as their chance. A lopsided tree can fool either, so it takes the more hopeful.
func (w *World) progress() float64 {
	byPlace, byChance, width := 0.0, 0.0, 1.0
	for _, q := range w.path {
		width /= float64(len(q.answers))
		byPlace += width * float64(q.at)
		for _, a := range q.answers[:q.at] {
			chance, _ := a.chance.Float64()
			byChance += chance
		}
	}
	return max(byPlace+width, byChance, w.meter.runs/w.meter.cases)
}
