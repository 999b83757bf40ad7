// Package sample simulates votes in the shape of the BigCodeArena paper's, among invented models.
package sample

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// Size is the number of votes.
const Size = 4731

const header = "model_a model_b winner language_a language_b environment_a environment_b topic prompt_id voter"

// model is an invented model. Its true strength is in log-odds, before tastes.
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
	promptsPerTopic = 25
	voters          = 200
)

// The standard deviation, in log-odds, of a model's strength from one topic, prompt or voter to the next.
const (
	topicSpread  = 0.15
	promptSpread = 0.35
	voterSpread  = 0.2
)

const (
	tieShare = 0.7 // of the underdog's chance, how much goes to a tie or to both being bad
	sameTask = 0.7 // how often both models answer a prompt in the same way
)

// Votes returns the votes as text records, after a header. The same seed gives the same votes.
func Votes(seed uint64) [][]string {
	rng := rand.New(rand.NewPCG(seed, Size))
	topicTastes := tastes(rng, len(topics), topicSpread)
	promptTastes := tastes(rng, len(topics)*promptsPerTopic, promptSpread)
	voterTastes := tastes(rng, voters, voterSpread)

	records := [][]string{strings.Fields(header)}
	for range Size {
		a := rng.IntN(len(models))
		b := (a + 1 + rng.IntN(len(models)-1)) % len(models)
		t := skewed(rng, len(topics))
		topic := topics[t]
		prompt := t*promptsPerTopic + rng.IntN(promptsPerTopic)
		voter := skewed(rng, voters)
		strength := func(m int) float64 {
			return models[m].strength + topicTastes[t][m] + promptTastes[prompt][m] + voterTastes[voter][m]
		}
		taskA := topic.tasks[skewed(rng, len(topic.tasks))]
		taskB := taskA
		if rng.Float64() > sameTask {
			taskB = topic.tasks[skewed(rng, len(topic.tasks))]
		}
		records = append(records, []string{
			models[a].name, models[b].name, Outcome(rng, strength(a)-strength(b)),
			taskA.language, taskB.language, taskA.environment, taskB.environment, topic.name,
			fmt.Sprintf("p%03d", prompt+1), fmt.Sprintf("v%03d", voter+1),
		})
	}
	return records
}

// tastes draws, for each of n topics, prompts or voters, what it adds to the strength of each model.
func tastes(rng *rand.Rand, n int, spread float64) [][]float64 {
	all := make([][]float64, n)
	for i := range all {
		for range models {
			all[i] = append(all[i], spread*rng.NormFloat64())
		}
	}
	return all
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
