package share

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

// passwords returns one of each shape that generators and people make.
func passwords(random *rand.Rand) []string {
	const alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	of := func(letters string, n int) string {
		picked := make([]byte, n)
		for i := range picked {
			picked[i] = letters[random.IntN(len(letters))]
		}
		return string(picked)
	}
	madeUp := func() string { return of("bdgkmpvz", 1) + of("aeioubdgkmpvz", 6) }
	return []string{
		"X7" + of(alphanumeric+"([{<,.!@%^*-_+", 13) + "q",
		of(alphanumeric, 16),
		of(alphanumeric, 32),
		of(alphanumeric+"-_", 43),
		"k" + of(alphanumeric+"+/", 42) + "=",
		of(alphanumeric[26:], 20),
		strings.ToUpper(of(alphanumeric[26:], 20)),
		strings.ToUpper(of("bdgkmpvz", 1)) + madeUp() + strings.ToUpper(of("bdgkmpvz", 1)) + madeUp(),
	}
}

// runWith puts a text in a command, a prompt, a reply, or the file that where names.
func runWith(where, text string) []byte {
	switch s := new(sample.Script); where {
	case "prompt":
		return s.Prompt(text).Bytes()
	case "reply":
		return s.Prompt("Set it up.").Reply(text).Bytes()
	case "command":
		return s.Do(sample.Bash(text, 0)).Bytes()
	default:
		return s.Do(sample.Write("/srv/shop/"+where, text+"\n")).Bytes()
	}
}

func everythingOf(t *testing.T, transcript []byte) string {
	run := open.Whole(t, transcript)
	return unpacked(t, run, Options{Format: "json", Detail: replay.DetailFull}) + unpacked(t, run, Options{Format: "md"})
}

// Each line of places.tsv is a place and a text, with %s for a password. A text without one is harmless.
func TestNoPasswordLeavesFromAnyPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for line := range strings.Lines(string(sample.Read(t, "exports/places.tsv"))) {
		where, text, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(line), `\n`, "\n"), "\t")
		if !strings.Contains(text, "%s") {
			if strings.Contains(everythingOf(t, runWith(where, text)), "[hidden") {
				t.Errorf("%s: %q is harmless, and was hidden", where, text)
			}
			continue
		}
		for _, password := range passwords(random) {
			left := everythingOf(t, runWith(where, strings.Replace(text, "%s", password, 1)))
			for i := range len(password) - 5 {
				if strings.Contains(left, password[i:i+6]) {
					t.Errorf("%s: %s leaves from %q", where, password, text)
					break
				}
			}
		}
	}
}

func TestAPasswordOfPlainWordsIsHiddenWhereItIsAnnounced(t *testing.T) {
	for _, place := range [][2]string{
		{"config.yaml", "password: MarmaladeOnToast"},
		{"app.properties", "db.password=marmalade.on(toast)"},
		{".env", "DB_PASSWORD=eat the marmalade"},
		{"Db.java", `source.setPassword("marmalade");`},
		{"ui.js", `page.fill("#password", "marmalade")`},
		{"command", "keytool -list -storepass marmalade"},
		{"prompt", "The password is marmalade."},
		{"prompt", "The password for staging is Marmalade2024 now"},
		{"prompt", "Use password marmalade9 there"},
	} {
		sample.Lacks(t, everythingOf(t, runWith(place[0], place[1])), "armalade")
	}
}

// People dress a word up to satisfy a form, and some generated passwords begin or end like a technical word.
func TestAPasswordIsHiddenThoughItReadsLikeSomethingElse(t *testing.T) {
	people := []string{"Summer2024!", "Walrus#1984", "P@ssw0rd1"}
	generated := []string{"X7.I*(s-45-H<kIq", "V2+MU.@0156tt,-q", "Md5%.E14E!N[Dw.qd", "GpudgamKapeded"}
	for _, place := range []struct {
		where, text string
		passwords   []string
	}{
		{"prompt", "Log in to staging. The password is %s", slices.Concat(people, generated)},
		{"main.go", `sql.Open("mysql", "root:%s@tcp(db:3306)/shop")`, slices.Concat(people, generated)},
		{"Pool.java", `DriverManager.getConnection(url, "sa", "%s");`, slices.Concat(people, generated)},
		{"web.config", `connectionString="Uid=sa;Pwd=%s;"`, slices.Concat(people, generated)},
		{"prompt", "use admin / %s", people},
		{"command", "rabbitmqctl add_user ada %s", people},
		{"users.csv", "name,password\nada,%s", people},
		{".pgpass", "db:5432:shop:app:%s", people},
		{"README.md", "| User | Password |\n|---|---|\n| ada | %s |", people},
	} {
		for _, password := range place.passwords {
			left := everythingOf(t, runWith(place.where, strings.Replace(place.text, "%s", password, 1)))
			sample.Lacks(t, left, password[:6])
			sample.Lacks(t, left, password[len(password)-6:])
		}
	}
}

func TestAnExcerptShowsNothingThatItsStepHides(t *testing.T) {
	for _, said := range []string{
		"Set it up.\n\nAPI key: `marmalade`",
		"All tests pass with the token: `marmalade`.",
		"All tests pass with the secret: `marmalade. On toast`",
		"**Secret:** `on **marmalade** toast`",
	} {
		transcript := new(sample.Script).Prompt(said).Do(sample.Bash("git commit -m '"+said+"'", 0)).Reply(said).Bytes()
		left := everythingOf(t, transcript)
		sample.Contains(t, left, "[hidden secret]")
		sample.Lacks(t, left, "marmalade")
	}
}

func TestAHunkFromTheMiddleOfAKnownKeyIsHidden(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var lines []string
	for range 6 {
		lines = append(lines, passwords(random)[2]+passwords(random)[2])
	}
	key := "-----BEGIN " + "PRIVATE KEY-----\n" + strings.Join(lines, "\n") + "\n-----END " + "PRIVATE KEY-----"
	transcript := new(sample.Script).Do(
		sample.Call{Tool: "Read", Text: key},
		sample.Write("notes", "1 "+lines[2]+"\n2 "+lines[3]),
	).Bytes()
	sample.Lacks(t, everythingOf(t, transcript), lines...)
}

func TestAWordThatMatchesNothingIsReported(t *testing.T) {
	run := open.Whole(t, new(sample.Script).Plan("Ask José García").Bytes())
	e, _ := Of(run).Make(Options{Format: "json", Words: []string{"Jose Garcia", "Falcon"}})
	sample.Lacks(t, string(e.Content), "José")
	sample.Equal(t, e.Warnings, []string{"“Falcon” matches nothing in this export."})
}

func TestALinksPreviewHasEveryTextThatTheLinkHolds(t *testing.T) {
	run := open.Whole(t, new(sample.Script).Plan("SUBJECT").Do(
		sample.Update("1", sample.M{"description": "DESCRIPTION", "owner": "OWNER", "metadata": sample.M{"a": "VALUE"}}),
		sample.Bash("COMMAND", 0)).Bytes())
	e, _ := Of(run).Make(Options{Format: "link", BaseURL: "https://example.com/"})
	sample.Contains(t, e.Preview, "Task subject\n- SUBJECT", "DESCRIPTION", "OWNER", "VALUE")
	sample.Lacks(t, e.Preview, "COMMAND")
}

func TestACommentAndAPictureLeadWithTheVerdict(t *testing.T) {
	run := open.Whole(t, new(sample.Script).Plan("a").Do(sample.Set("1", "in_progress"),
		sample.Bash("npm test", 1), sample.Bash("npm run lint", 1), sample.Set("1", "completed")).Reply("Done.").Bytes())
	heading, _, _ := strings.Cut(export(t, run, Options{Format: "md"}), "\n")
	sample.Contains(t, heading, "### ❌ Tests failed · ❌ lint failed · ⚠️ ", " warning")
	sample.Contains(t, export(t, run, Options{Format: "svg"}), "<title>Tests failed, lint failed, ", `"bad">✕ Tests failed`)
}
