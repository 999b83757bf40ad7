// Package winrate gives each model's win rate against a baseline, as AutoCodeArena and Arena-Hard do.
package winrate
