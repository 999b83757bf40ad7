// Package sample simulates votes in the shape of the BigCodeArena paper's, among invented models.
package sample

import (
	"math"
	"math/rand/v2"
	"strings"
)

// Size is the number of votes.
const Size = 4731

// model is an invented model. Its true strength is in log-odds, before the tilt of a topic.
type model struct {
	name     string
	strength float64
}

var models = []model{
	{"alder-pro", 0.72}, {"birch-large", 0.58}, {"cedar-max", 0.41}, {"damson-2", 0.17}, {"elm-coder", 0.06},
	{"fir-32b", -0.09}, {"ginkgo-mini", -0.24}, {"hazel-7b", -0.38}, {"ivy-flash", -0.52}, {"juniper-3b", -0.71},
}

// A task is what a prompt leads a model to write. The commonest come first.
type task struct{ language, environment string }

var topics = []struct {
	name  string
	tasks []task
}{
	{"Web Design", []task{
		{"HTML", "Core Web"}, {"TypeScript", "React"}, {"JavaScript", "Vue"}, {"JavaScript", "React"},
	}},
	{"Problem Solving", []task{
		{"Python", "Interpreter"}, {"C++", "Interpreter"}, {"Java", "Interpreter"},
		{"Go", "Interpreter"}, {"Rust", "Interpreter"}, {"C", "Interpreter"},
	}},
	{"Game Development", []task{{"Python", "PyGame"}, {"JavaScript", "Core Web"}, {"TypeScript", "React"}}},
	{"Creative Coding", []task{{"JavaScript", "Core Web"}, {"Python", "Gradio"}, {"TypeScript", "Vue"}}},
	{"Scientific Computing", []task{{"Python", "Streamlit"}, {"Python", "Interpreter"}, {"C", "Interpreter"}}},
	{"Diagram Creation", []task{{"Markdown", "Mermaid"}, {"Python", "Streamlit"}}},
}

const (
	topicTilt = 0.15 // the spread, in log-odds, of a model's strength from topic to topic
	tieShare  = 0.7  // of the underdog's chance, how much goes to a tie or to both being bad
	sameTask  = 0.7  // how often both models answer a prompt in the same way
)

// Votes returns the votes as text records, after a header. The same seed gives the same votes.
func Votes(seed uint64) [][]string {
	rng := rand.New(rand.NewPCG(seed, Size))
	tilts := make([]float64, len(topics)*len(models))
	for i := range tilts {
		tilts[i] = topicTilt * rng.NormFloat64()
	}

	header := strings.Fields("model_a model_b winner language_a language_b environment_a environment_b topic")
	records := [][]string{header}
	for range Size {
		a := rng.IntN(len(models))
		b := (a + 1 + rng.IntN(len(models)-1)) % len(models)
		t := skewed(rng, len(topics))
		tilt, topic := tilts[t*len(models):], topics[t]
		taskA := topic.tasks[skewed(rng, len(topic.tasks))]
		taskB := taskA
		if rng.Float64() > sameTask {
			taskB = topic.tasks[skewed(rng, len(topic.tasks))]
		}
		records = append(records, []string{
			models[a].name, models[b].name, Outcome(rng, models[a].strength+tilt[a]-models[b].strength-tilt[b]),
			taskA.language, taskB.language, taskA.environment, taskB.environment, topic.name,
		})
	}
	return records
}

// Outcome draws the label of a vote in which A leads by logit. Ties take equally from both sides,
// so A's expected share of the win is that of the Bradley–Terry model.
func Outcome(rng *rand.Rand, logit float64) string {
	p := 1 / (1 + math.Exp(-logit))
	half := tieShare * min(p, 1-p) / 2
	switch u := rng.Float64(); {
	case u < p-half:
		return "model_a"
	case u < p:
		return "tie"
	case u < p+half:
		return "both_bad"
	}
	return "model_b"
}

// skewed draws an index below n, the first a few times as often as the last.
func skewed(rng *rand.Rand, n int) int { return int(float64(n) * math.Pow(rng.Float64(), 1.4)) }
