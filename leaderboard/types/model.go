package types

// Model is what a table of models says of a listed model.
type Model struct {
	Model  string            `json:"model"`
	Fields map[string]string `json:"fields"` // every field, empty where the table has no text
}
