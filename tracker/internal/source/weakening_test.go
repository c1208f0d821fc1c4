package source

import "testing"

func TestWhatAnEditDoesToATest(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          TestChange
	}{
		{"expect(sum(1)).toBe(8)", "expect(sum(1)).toBe(2)", Reexpected},
		{"assert total() == 8", "assert total() == 2", Reexpected},
		{"want: 3,", "want: 4,", Reexpected},
		{"EXPECTED: 3,", "EXPECTED: 4,", Reexpected},
		{"\tif got := Sum(1); got != 8 {", "\tif got := Sum(1); got != 2 {", Reexpected},
		{"\tif !strings.Contains(out, \"on\") {", "\tif !strings.Contains(out, \"On\") {", Reexpected},
		{"def test_a():", "@pytest.mark.skip\ndef test_a():", Skipped},
		{"it('a', f)", "it.only('a', f)", Skipped},
		{"it('a', () => {\n})", "// it('a', () => {\n// })", Deleted},
		{"expect(a).toBe(8)", "// expect(a).toBe(8)", Unchecked},
		{"it.todo('a')", "it('a', () => {\nexpect(a).toBe(1)})", Unskipped},
		{"expect(sum(1)).toBe(8)", "expect(add(1)).toBe(8)", ""},
		{"\tif err := os.Mkdir(dir, 0o755); err != nil {", "\tif err := os.Mkdir(dir, 0o750); err != nil {", ""},
		{"import a from './a'\nexpect(a)", "import a from './b'\nexpect(a)", ""},
	} {
		if got := ChangeToTest(c.before, c.after); got != c.want {
			t.Errorf("%q to %q: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
