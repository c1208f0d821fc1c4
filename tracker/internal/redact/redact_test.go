package redact

import (
	"crypto/rand"
	"encoding/base64"
	"strings"
	"testing"
	"time"
	"unicode"

	"taskreplay/tracker/internal/sample"
)

func knowing(s string, words ...string) *Redactor {
	known := &Known{}
	known.Learner().Text(s)
	return New(known, words)
}

func TestSecretsAreHidden(t *testing.T) {
	for _, s := range sample.Secrets() {
		r := knowing("")
		got := r.Text("before " + s.String() + "\n after")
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
		`fetch(url, { credentials: "include" })`,
		"connect(user=user,password=password) login(db_password=password) f(token=api_token)",
		"https://example.com/#/home/dashboard https://example.com/?next=/home/orders GET /home/cart",
		`<a href="/home/orders">`,
		"@app.route and x = a@b.sum()",
		"class User:\n    password: SecretStr\n    token: Optional[str] = None\n    secret: The key that signs a cookie",
		"toolu_01" + "Ab3Cd5Ef7Gh9Jk2Lm4Np6Qr8" + " call_" + "Ab3Cd5Ef7Gh9Jk2Lm4Np6Qr8St",
		"sha512-" + strings.Repeat("Ab3Cd5Ef7", 9) + " build_3f786850e387550fdab836ed7e6dc881de23001b",
		"npm_config_registry_something_long test_handles_the_second_request_when_utf8_fails use_AbstractSingletonProxyFactoryBean",
		"docker run -p 8080:80 shop && git checkout -b fix=1 && exit code=0",
		"a \x1b[1mbold\x1b[0m word",
	} {
		sample.Equal(t, knowing("").Text(s), s)
	}
}

func TestAnEscapeCannotSplitASecret(t *testing.T) {
	token := sample.Secrets()[3].Value
	sample.Equal(t, knowing("").Text(token[:3]+"\x1b[31m"+token[3:]), "[hidden token]")
}

func TestWordsAreHiddenInAnyCaseAndSpacing(t *testing.T) {
	r := New(nil, []string{"Acme", "acme corp.", " "})
	sample.Equal(t, r.Text("ACME\n Corp. and acme, a@example.org"), "[hidden word] and [hidden word], a@example.org")
}

func TestAKnownUserIsHiddenAsAWholeWord(t *testing.T) {
	s := "/home/maria /home/runner: github.com/maria/shop on mariadb, by the test runner"
	s = knowing(s).Text(s)
	sample.Equal(t, s, "/home/[hidden user] /home/[hidden user]: github.com/[hidden user]/shop on mariadb, by the test runner")
}

func TestAKnownPasswordIsHiddenWhereItStandsBare(t *testing.T) {
	texts := []string{"I logged in with walrus1984", "PASSWORD=walrus1984"}
	r := knowing(texts[1])
	texts[0], texts[1] = r.Text(texts[0]), r.Text(texts[1])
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
		s = knowing(s).Text(s)
		sample.Equal(t, s, want)
	}
}

func TestAWordIsHiddenHoweverANameSpellsIt(t *testing.T) {
	r := New(nil, []string{"Acme Corp", "Ann", "Zoë Müller", "10.0.0.1", "Jose Garcia", "Lukasz"})
	sample.Equal(t, r.Text("JOSÉ García, Łukasz"), "[hidden word], [hidden word]")
	for _, s := range []string{"acme-corp", "AcmeCorp", "ACME_CORP", "acmecorp", "acme%20corp", "Zoe\u0308 Mu\u0308ller", "zoe.muller", "ann", "10.0.0.1"} {
		sample.Equal(t, r.Text("("+s+")"), "([hidden word])")
	}
	sample.Equal(t, r.Text("planning an annual CHANNEL of 10001 for getAnnId, ann_2"), "planning an annual CHANNEL of 10001 for get[hidden word]Id, [hidden word]_2")
}

func TestAddingAWordUncoversNothing(t *testing.T) {
	for _, s := range sample.Secrets() {
		text := s.String() + "\n"
		for _, word := range append(strings.FieldsFunc(s.Before, func(c rune) bool { return !unicode.IsLetter(c) }), s.Value[:3], s.Value[2:5]) {
			sample.Lacks(t, knowing(text, word).Text(text), s.Value[len(s.Value)-5:])
		}
	}
	sample.Equal(t, knowing("PASSWORD=acme-walrus1984", "acme").Text("use acme-walrus1984"), "use [hidden secret]")
}

func TestADiffKeepsEveryLineAndSign(t *testing.T) {
	body := strings.Repeat("Ab3+", 16)
	diff := "@@ -1,2 +1,5 @@\n-@auth.login_required\n+@app.route\n-ada@example.org\n+-----BEGIN " + "PRIVATE KEY-----\n+" + body + "\n+-----END " + "PRIVATE KEY-----\n end"
	sample.Equal(t, knowing("", "1").Diff(diff),
		"@@ -1,2 +1,5 @@\n-@auth.login_required\n+@app.route\n-[hidden e-mail]\n"+strings.Repeat("+[hidden private key]\n", 3)+" end")
}

func TestTwoFilesKeepTwoNames(t *testing.T) {
	r := knowing("")
	got := []string{r.Path("/home/ada/a.js"), r.Path("/home/bob/a.js"), r.Path("/home/ada/a.js")}
	sample.Equal(t, got, []string{"/home/[hidden user]/a.js", "/home/[hidden user 2]/a.js", "/home/[hidden user]/a.js"})
}

func TestASettingIsHiddenWhereItsLinesAreRunTogether(t *testing.T) {
	sample.Equal(t, knowing("db:\n  password: otter\n").Text("db: password: otter host: x"), "db: password: [hidden secret] host: x")
}

func TestTimeGrowsInProportionToTheText(t *testing.T) {
	for _, unit := range []string{"password", "token=", "key ", "aB3(", "password is ", "pass:\n", "xQ7zK9wP=name,"} {
		took := func(n int) time.Duration {
			s, start := strings.Repeat(unit, n/len(unit)), time.Now()
			knowing("").From(Source{Typed: true}.Naming(".env")).Text(s)
			return time.Since(start)
		}
		if short, long := took(4000), took(40_000); long > 40*short+time.Second/4 {
			t.Errorf("%q took %v, and ten times as much took %v", unit, short, long)
		}
	}
}

func BenchmarkBase64(b *testing.B) {
	noise := make([]byte, 750_000)
	rand.Read(noise)
	s := base64.StdEncoding.EncodeToString(noise)
	b.SetBytes(int64(len(s)))
	for b.Loop() {
		knowing("").Text(s)
	}
}
