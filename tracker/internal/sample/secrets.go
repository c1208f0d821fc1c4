package sample

import "strings"

// A Secret is something that redaction must hide, in the text that it stands in.
type Secret struct{ Before, Value, After string }

func (s Secret) String() string { return s.Before + s.Value + s.After }

// Secrets are put together at run time, so that no scanner finds one in the source.
func Secrets() []Secret {
	noise := func(n int) string { return strings.Repeat("Zq7Xw2Kp9", n)[:n] }
	upper := strings.ToUpper(noise(16))
	return []Secret{
		{"key ", "sk-" + "ant-api03-" + noise(90), ""},
		{"", "sk-" + "proj-" + noise(48), "."},
		{"(", "sk-" + noise(48), ")"},
		{"", "gh" + "p_" + noise(36), ""},
		{`a\n`, "github" + "_pat_" + noise(22) + "_" + noise(59), ""},
		{"", "AK" + "IA" + upper, ""},
		{"aws_secret_access_key = ", "w/" + noise(38), ""},
		{"?key=", "AI" + "za" + noise(35), "&q=1"},
		{"", "xo" + "xb-1234567890-" + noise(24), ""},
		{"", "sk_" + "live_" + noise(24), ""},
		{"", "np" + "m_" + noise(36), ""},
		{"", "ey" + "JhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0." + noise(43), ""},
		{"-----BEGIN RSA " + "PRIVATE KEY-----\n", "MIIE" + noise(60), "\n-----END RSA " + "PRIVATE KEY-----"},
		{"postgres://app:", "tulip-garden", "@db.internal/shop"},
		{"redis://:", "p@ss-lantern", "@cache:6379"},
		{`curl -H "Authorization: Bearer `, "opaque" + noise(12), `"`},
		{`{"authorization": "Basic `, "dXNlcjpw" + noise(8), `"}`},
		{"export DB_PASSWORD=", "marmalade", ""},
		{`"client_secret": "`, "two plain words", `"`},
		{"const apiKey = '", "heron" + noise(9), "';"},
		{"password: ", "correcthorse", ""},
		{"deploy --token ", "otter" + noise(9), ""},
		{"mail ", "jo.doe+ci@example.org", "."},
		{"/home/", "jdoe42", "/shop"},
		{"file:///Users/", "jane.d", "/shop"},
		{`C:\Users\`, "Jo Doe", `\shop`},
		{`"c:\\users\\`, "jodoe7", `\\shop"`},
		{"~/.claude/projects/-Users-", "janedoe", "-shop/"},
	}
}
