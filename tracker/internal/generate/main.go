// Command generate prints what TypeScript takes from Go, as JSON: a schema of
// the Replay, one of the Review, one of the page's calls, and the tables of wording.
// site/scripts/generate.ts runs it in the project's root.
package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strconv"

	"taskreplay/tracker/internal/bridge"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/share"

	"github.com/invopop/jsonschema"
)

const replayFolder = "tracker/internal/replay"

// names has the types that the JavaScript module was released with under other
// names, and those whose names say too little outside their packages.
var names = map[reflect.Type]string{
	reflect.TypeFor[replay.State]():   "Task",
	reflect.TypeFor[replay.Task]():    "History",
	reflect.TypeFor[library.Row]():    "RunRow",
	reflect.TypeFor[library.Filter](): "RunFilter",
	reflect.TypeFor[library.Group]():  "RunGroup",
	reflect.TypeFor[replay.Scope]():   "DiffScope",
	reflect.TypeFor[replay.Session](): "ReviewSession",
	reflect.TypeFor[run.Record]():     "SourceRecord",
	reflect.TypeFor[share.Options]():  "ExportOptions",
	reflect.TypeFor[share.Export]():   "ExportReport",
}

// enums returns the constants of each string type of the Replay.
func enums() map[string][]any {
	values := map[string][]any{}
	paths, _ := filepath.Glob(replayFolder + "/*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			log.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
				name, typed := spec.Type.(*ast.Ident)
				if literal, ok := spec.Values[0].(*ast.BasicLit); ok && typed && literal.Kind == token.STRING {
					value, _ := strconv.Unquote(literal.Value)
					values[name.Name] = append(values[name.Name], value)
				}
			}
		}
	}
	delete(values, "StepKind") // a release may add kinds, so it is any string
	return values
}

// schema describes the first root, and defines the others too.
func schema(roots ...any) *jsonschema.Schema {
	constants, defined := enums(), jsonschema.Definitions{}
	nameOf := func(t reflect.Type) string { return names[t] }
	r := &jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, Namer: nameOf}
	r.Mapper = func(t reflect.Type) *jsonschema.Schema {
		switch {
		case t == reflect.TypeFor[replay.Metadata]():
			return &jsonschema.Schema{Type: "object", AdditionalProperties: jsonschema.TrueSchema}
		case t == reflect.TypeFor[replay.Hunks]():
			return &jsonschema.Schema{Type: "string"}
		case t.Kind() == reflect.String && constants[t.Name()] != nil:
			defined[t.Name()] = &jsonschema.Schema{Type: "string", Enum: constants[t.Name()]}
			return &jsonschema.Schema{Ref: "#/$defs/" + t.Name()}
		}
		return nil
	}
	if err := r.AddGoComments("taskreplay", "tracker/internal", jsonschema.WithFullComment()); err != nil {
		log.Fatal(err)
	}
	first := r.Reflect(roots[0])
	for _, root := range roots[1:] {
		maps.Copy(first.Definitions, r.Reflect(root).Definitions)
	}
	maps.Copy(first.Definitions, defined)
	return first
}

func main() {
	repeats := map[string]string{}
	for _, rule := range rules.All {
		if rule.Repeat != "" {
			repeats[rule.Kind] = rule.Repeat
		}
	}
	err := json.NewEncoder(os.Stdout).Encode(map[string]any{
		"replay": schema(replay.Replay{}, replay.State{}),
		"review": schema(replay.Review{}),
		"calls": schema(
			bridge.OpenRequest{}, bridge.Opening{}, bridge.Counts{}, bridge.Patch{}, run.Record{}, run.Match{},
			library.Haul{}, library.Plan{},
			bridge.TableChange{}, bridge.TableRequest{}, bridge.TableView{}, bridge.Grepped{},
			bridge.Clustering{}, bridge.Compared{}, bridge.Reviewed{},
			replay.Scope{}, share.Options{}, share.Export{}),
		"wording": replay.Wording,
		"repeats": repeats,
	})
	if err != nil {
		log.Fatal(err)
	}
}
