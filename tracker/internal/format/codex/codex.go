// Package codex reads the stream of `codex exec --json`, and Codex's saved rollouts.
package codex

import "taskreplay/tracker/internal/format"

// Format is both of those.
type Format struct{}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "codex", Name: "Codex", RecordWith: "exec --json",
		EnableTasks: "Newer versions of Codex keep a plan only with tools.update_plan.enabled = true in config.toml.",
		Layout:      layout,
		Homes:       []format.Home{{Variable: "CODEX_HOME", Default: ".codex", Sessions: []string{current, archived}}},
	}
}
