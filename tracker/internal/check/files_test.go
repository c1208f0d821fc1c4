package check

import (
	"taskreplay/tracker/internal/sample"
	"testing"
)

func TestATestIsKnownByItsNameOrFolder(t *testing.T) {
	for _, name := range []string{"cart.test.ts", "a/cart_test.go", "test_cart.py", `src\CartTest.java`, "CartIT.java", "CartSpec.kt", "e2e/a.ts", "testdata/want.txt", "__snapshots__/a.snap"} {
		sample.Equal(t, []any{name, IsTest(name)}, []any{name, true})
	}
	for _, name := range []string{"cart.ts", "latest.go", "/tmp/full-test.txt", "test.log", "docs/api-spec.md"} {
		sample.Equal(t, []any{name, IsTest(name)}, []any{name, false})
	}
}
