package frame

import (
	"fmt"
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestMembersAreFoundWithoutDecoding(t *testing.T) {
	for container, want := range map[string]string{
		`{ "a" : 1 , "b":"x\"}","c":{"d":[]},"e":null}`: `a=1 b="x\"}" c={"d":[]} e=null `,
		`[-1.5e3,"]",[[]],{}]`:                          `=-1.5e3 ="]" =[[]] ={} `,
		`{"a":1,"b":[2,`:                                `a=1 `,
		`{"a":"cut`:                                     ``,
		`{"a"`:                                          ``,
		`"text"`:                                        ``,
	} {
		got := ""
		for key, at := range Members([]byte(container)) {
			got += fmt.Sprintf("%s=%s ", key, at.Of([]byte(container)))
		}
		sample.Equal(t, got, want)
	}
}

func TestAMemberIsPlacedInTheWholeObject(t *testing.T) {
	object := []byte(`{"x":{"b":0},"a":{"b":[1]}}`)
	at, found := Member(object, "a", "b")
	sample.Equal(t, fmt.Sprint(string(at.Of(object)), found), "[1]true")
	_, found = Member(object, "a", "c")
	sample.Equal(t, found, false)
}
