package redact

import (
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestSecretsAreHidden(t *testing.T) {
	for _, s := range sample.Secrets() {
		r := New(true, nil)
		got := r.Text("before " + s.String() + " after")
		sample.Contains(t, got, "before ", "[hidden ", " after")
		sample.Lacks(t, got, s.Value[len(s.Value)-5:])
		sample.Equal(t, r.Text(got), got)
		sample.Equal(t, len(r.Hidden()), 1)
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, s := range []string{
		"commit 3f786850e387550fdab836ed7e6dc881de23001b",
		"session c6d17503-69f0-43b8-b76f-3bb6644fa9a6",
		"the task-based-planning-and-review-workflow-for-agents",
		"npm i preact@10.1.0 @preact/signals",
		"git clone git@github.com:owner/repo.git",
		"http://localhost:3000/a@b",
		"const token = await getToken(user);",
		"const password = req.body.password;",
		"function f(token: string, secret: Secret) {}",
		"if (token === expected) return;",
		"max_tokens: 4096, input_tokens=12000",
		"API_KEY=$API_KEY and token: ${{ secrets.TOKEN }}",
		`-H "Authorization: Bearer $TOKEN"`,
		"connect(password=password, token=token)",
		"token: AuthenticationTokenResponse, hasToken = !isExpired, secret = config.oauth2.secret",
		`SORT_KEY = 'createdAt'; TOKEN_URL=https://example.com/token`,
		`"jsonwebtoken": "^10.14.2", import "@/home/page"`,
		"--- PASS: TestSomething (0.00s)",
		"https://example.com:8080/@scope/name and http://localhost:3000/a@b",
		`if line.startswith("-----BEGIN RSA ` + `PRIVATE KEY-----"):` + "\n    remove(data)",
		"Unexpected token: identifier",
		"src/pages/home/index.tsx and GET /users/42",
		"a \x1b[1mbold\x1b[0m word",
	} {
		sample.Equal(t, New(true, nil).Text(s), s)
	}
}

func TestAnEscapeCannotSplitASecret(t *testing.T) {
	token := sample.Secrets()[3].Value
	sample.Equal(t, New(true, nil).Text(token[:3]+"\x1b[31m"+token[3:]), "[hidden token]")
}

func TestWordsAreHiddenInAnyCaseAndSpacing(t *testing.T) {
	r := New(false, []string{"Acme", "acme corp.", " "})
	sample.Equal(t, r.Text("ACME\n Corp. and acme, a@example.org"), "[hidden word] and [hidden word], a@example.org")
}

func TestAKnownUserIsHiddenAsAWholeWord(t *testing.T) {
	s := "/home/maria /home/runner: github.com/maria/shop on mariadb, by the test runner"
	New(true, nil).All(func(change func(string) string) { s = change(s) })
	sample.Equal(t, s, "/home/[hidden user] /home/[hidden user]: github.com/[hidden user]/shop on mariadb, by the test runner")
}

func TestAKnownPasswordIsHiddenWhereItStandsBare(t *testing.T) {
	texts := []string{"I logged in with walrus1984", "PASSWORD=walrus1984"}
	r := New(true, nil)
	r.All(func(change func(string) string) { texts[0], texts[1] = change(texts[0]), change(texts[1]) })
	sample.Equal(t, texts, []string{"I logged in with [hidden secret]", "PASSWORD=[hidden secret]"})
	sample.Equal(t, r.Hidden(), []Hidden{{Kind: "secret", Hint: "wa…", Count: 2}})
}

func TestANameOfSeveralPartsIsHiddenWholeInAProjectFolder(t *testing.T) {
	for s, want := range map[string]string{
		"/Users/ada.king/.claude/projects/-Users-ada-king-shop":     "/Users/[hidden user]/.claude/projects/-Users-[hidden user]-shop",
		"/tmp/-home-ada-b-king-shop is for /home/ada_b-king/shop":   "/tmp/-home-[hidden user]-shop is for /home/[hidden user]/shop",
		"/home/ada-king/.claude/projects/-home-ada-king":            "/home/[hidden user]/.claude/projects/-home-[hidden user]",
		`C:\Users\Ada King\.claude\projects\C--Users-Ada-King-shop`: `C:\Users\[hidden user]\.claude\projects\C--Users-[hidden user]-shop`,
	} {
		New(true, nil).All(func(change func(string) string) { s = change(s) })
		sample.Equal(t, s, want)
	}
}
