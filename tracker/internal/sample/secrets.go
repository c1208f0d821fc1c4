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
		{"GITHUB_TOKEN_RO=", "badger" + noise(6), ""},
		{"DB_PASSWORD=", "a1,b(2;sparrow", ""},
		{"Server=db;Pwd=", "kestrel9", ";Port=1"},
		{`{"auth": "`, "dXNlcjpx" + noise(8), `"}`},
		{`var apiKey string = "`, "plover" + noise(6), `"`},
		{`password: Optional[str] = "`, "dunlin" + noise(6), `"`},
		{`process.env.JWT_SECRET || "`, "avocet" + noise(6), `"`},
		{"${DB_PASSWORD:-", "curlew" + noise(6), "}"},
		{"const apiKey =\n  \"", "godwit" + noise(6), `";`},
		{"- name: DB_PASSWORD\n  value: ", "petrel" + noise(6), ""},
		{"define('DB_PASSWORD', '", "gannet" + noise(6), "');"},
		{"<password>", "fulmar" + noise(6), "</password>"},
		{"ENV API_TOKEN ", "puffin" + noise(6), ""},
		{"mysql -u root -p", "osprey" + noise(6), " shop"},
		{"curl \\\n  -u admin:", "merlin" + noise(6), ""},
		{`"Cookie": "`, "sid=" + noise(12), `"`},
		{"postgres://app:", "ab/linnet" + noise(4), "@db.internal/x"},
		{"+", "MIIF" + noise(60), "\n+-----END " + "PRIVATE KEY-----"},
		{"db:\n    password: ", "hunterx", "\n    host: db"},
		{"db:\n  admin_password: ", "correct horse staple", ""},
		{"CREATE USER app WITH PASSWORD '", "wren finch", "';"},
		{"CREATE USER app IDENTIFIED BY '", "siskin" + noise(4), "';"},
		{`curl -s -b "`, "session=" + noise(12), `" localhost`},
		{`echo "`, "bunting" + noise(5), `" | docker login -u ci --password-stdin`},
		{"docker login --password-stdin <<< ", "dipper" + noise(5), ""},
		{`gh secret set DEPLOY --body "`, "shrike" + noise(5), `"`},
		{"https://example.com/v1?key=", "pipit" + noise(9), "&q=1"},
		{"https://example.com/a?sv=1&sig=", "ouzel%2B" + noise(9), ""},
		{"    client-key-data: ", "cmF2ZW4" + noise(30), ""},
		{"", "S" + "G." + noise(22) + "." + noise(43), ""},
		{"https://discord.com/api/webhooks/123456789012345678/", noise(68), ""},
		{"", "dop_" + "v1_" + strings.Repeat("0a1b2c3d", 8), ""},
		{"", "newco_" + "live_" + noise(32), ""},
		{"machine example.com login ada password ", "serin" + noise(4), ""},
		{`ls "/home/`, "lena brightwater", `/lib"`},
		{"/mnt/c/Users/", "Tove Ashgrove", "/app"},
		{"cc -I/home/", "alicew", "/include"},
		{"mail ", "jo.doe+ci@example.org", "."},
		{"/home/", "jdoe42", "/shop"},
		{"file:///Users/", "jane.d", "/shop"},
		{`C:\Users\`, "Jo Doe", `\shop`},
		{`"c:\\users\\`, "jodoe7", `\\shop"`},
		{"~/.claude/projects/-Users-", "janedoe", "-shop/"},
	}
}
