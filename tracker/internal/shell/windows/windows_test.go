package windows

import (
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

type example struct{ line, bash string }

var powerShellExamples = []example{
	{`.\gradlew.bat test`, `'.\gradlew.bat' test`},
	{
		`.venv\Scripts\Python.exe -m pytest -k "a and b" --tb=short # all`,
		`'.venv\Scripts\python.exe' -m pytest -k 'a and b' '--tb=short'`,
	},
	{"& \"C:\\x y\\a.exe\" 'it''s' \"a`tb \"\"c\"\"\"", "'C:\\x y\\a.exe' 'it'\\''s' 'a\tb \"c\"'"},
	{"go test `\n  ./... <# note #> -run=A,B", `go test ./... '-run=A,B'`},
	{`icacls --% "a b" %X% $y;z | Out-Host`, `icacls 'a b' "${X}" '$y;z' | cat`},
	{
		`$env:ci = 'true'; $Py = "$env:VENV\python.exe"; & $py -m pytest @rest`,
		`export CI=true; py="${VENV}"'\python.exe'; "${py}" -m pytest "${_}"`,
	},
	{
		`$out = pytest 2>&1; $code = $LASTEXITCODE; $out | select -l 5; exit $code`,
		`out="$(pytest 2>&1)"; code="$?"; echo "${out}" | tail -n 5; exit "${code}"`,
	},
	{`$out = pytest | Out-String; exit $LASTEXITCODE`, `out="$( (set -o pipefail; pytest | cat))"; exit "$?"`},
	{
		`git commit -m "at $(git rev-parse HEAD)" (Get-Date).Year`,
		`git commit -m 'at '"$(git rev-parse HEAD)" "${_}""$(Get-Date)"`,
	},
	{"git commit -m @'\nit's $done\n'@", `git commit -m 'it'\''s $done'`},
	{"@\"\nprint(1)\n\"@ | python -", `python - <<< 'print(1)'`},
	{
		`pytest 2>&1 > log; ruff *>> log; mypy > $null 2>$null`,
		`pytest > log 2>&1; ruff &>> log; mypy > /dev/null 2> /dev/null`,
	},
	{`cd app && npm test || echo failed`, `cd app && npm test || echo failed`},
	{`pytest | select -Last 5 && git push`, `(set -o pipefail; pytest | tail -n 5) && git push`},
	{`pytest; "exit=$LASTEXITCODE"`, `pytest; echo 'exit='"$?"`},
	{
		`pytest 2>&1 | Select-Object -Last 20; Write-Host "exit: $($LASTEXITCODE)" -Fore Red`,
		`pytest 2>&1 | tail -n 20; echo 'exit: '"${PIPESTATUS[0]}"`,
	},
	{`pytest; Pop-Location; exit $LASTEXITCODE`, `pytest; LASTEXITCODE="$?"; popd; exit "${LASTEXITCODE}"`},
	{`pytest || echo no; exit $LASTEXITCODE`, `pytest || echo no; exit "${_}"`},
	{`pytest; if ($x) { ruff }; exit $LASTEXITCODE`, `pytest; if test; then ruff; fi; exit "${_}"`},
	{`pytest; Write-Host (git status); exit $LASTEXITCODE`, `pytest; echo "$(git status)"; exit "${_}"`},
	{`pytest; if ($?) { git push }`, `pytest && { git push; }`},
	{`pytest; if ($LASTEXITCODE -eq 0) { ruff }; exit $LASTEXITCODE`, `pytest && { ruff; }; exit "$?"`},
	{`pytest; if ($?) { 'ok' }; exit $LASTEXITCODE`, `pytest && { echo ok; }; exit "$?"`},
	{`a; if (-not $?) { exit 1 }; b`, `a && b`},
	{
		"a\nif ($LASTEXITCODE -ne 0) { Write-Host \"no\"; exit $LASTEXITCODE }\n" +
			"b\nif ($LASTEXITCODE) { throw 'b' }\nc; d",
		`a && b && { c; d; }`,
	},
	{`a | select -First 3; if ($LASTEXITCODE -ne 0) { exit 1 }; b`, `(set -o pipefail; a | head -n 3) && b`},
	{`a; if (!$?) { exit 0 }; b`, `a || { exit 0; }; b`},
	{`a; if ($LASTEXITCODE -ne 0) { rm x; exit 1 }; b`, `a || { rm x; exit 1; }; b`},
	{`a; if ($LASTEXITCODE -ne 0) { 'bad' } else { 'good' }`, `if a; then echo good; else echo bad; fi`},
	{`a; cd x; if ($LASTEXITCODE -eq 0) { b }`, `a; LASTEXITCODE="$?"; cd x; if test; then b; fi`},
	{
		"if (Test-Path a) { b } elseif ($x -gt 1) { c }\nelse { d }",
		`if test "$(test -e a)"; then b; elif test; then c; else d; fi`,
	},
	{
		`foreach ($f in gci *.py) { python $f.FullName }`,
		`while f="${_}""$(ls '*.py')"; test; do python "${_}"; done`,
	},
	{`for ($i = 0; $i -lt 3; $i++) { pytest }`, `while test "$(i=0; echo "${_}"; echo "${_}")"; do pytest; done`},
	{
		`try { pytest } catch [Exception] { $_ } finally { popd }`,
		`{ if test; then pytest; fi; if test; then echo "${_}"; fi; if test; then popd; fi; }`,
	},
	{`& { a; b } 2>&1 | select -f 3`, `{ a; b; } 2>&1 | head -n 3`},
	{`pytest | select -Skip 2 -First 3`, `pytest | Select-Object -Skip 2 -First 3`},
	{`pytest | sls 'passed','failed' -Context 0,2`, `pytest | grep -iE -B 0 -A 2 'passed|failed'`},
	{`Select-String -Path a.log -Patt 'a.b' -Simple -NotMatch -CaseSensitive`, `grep -vE 'a\.b' a.log`},
	{`pytest | findstr /i "passed failed"`, `pytest | grep -iE 'passed|failed'`},
	{`gc log -Tail 5; TYPE a,b; Get-Content -TotalCount 2 c`, `tail -n 5 log; cat a b; head -n 2 c`},
	{`pytest 2>&1 | Out-File -Encoding utf8 log; ruff | Out-Null`, `pytest > log 2>&1; ruff > /dev/null`},
	{`pytest | Tee-Object -FilePath log -Append`, `pytest | tee -a log`},
	{
		"'x' > a; echo y | tee b; @'\nz\n'@ | Set-Content c; Add-Content d (date)",
		`Write-Output x > a; Write-Output y | tee b; Write-Output z > c; Add-Content "$(date)" >> d`,
	},
	{`(Get-Content a) -replace 'x','y' | Set-Content a`, `Write-Output "${_}""$(cat a)" > a`},
	{
		`[IO.File]::WriteAllText("a", $t.Replace('x', 'y'), [Text.UTF8Encoding]::new($false))`,
		`{ Set-Content "${_}" "${_}" > a; }`,
	},
	{
		`ni a.txt; New-Item -ItemType Directory -Force b | Out-Null; clc c`,
		`New-Item > a.txt; mkdir -p b > /dev/null; Clear-Content > c`,
	},
	{`Remove-Item -Rec -Force a,b\c -ea SilentlyContinue -Confirm:$false; rm Env:CI`, `rm -r a 'b\c'; unset CI`},
	{
		`gci *.pyc | Remove-Item; rm src -Include *.tmp; rm a -WhatIf`,
		`ls '*.pyc' | rm "${_}"; rm "${_}"; Remove-Item a -WhatIf`,
	},
	{
		`mv a b; cp -Dest d -Path a,b -Recurse; ren src\a.py b.py; gci | mv -Destination x`,
		`mv a b; cp -r a b d; mv 'src\a.py' 'src\b.py'; ls | mv "${_}" x`,
	},
	{
		`gci | ? { $_.Length -gt 1kb } | % { rm $_ }`,
		`ls | Where-Object "$(if test; then echo "${_}"; fi)" | ForEach-Object "$(if test; then rm "${_}"; fi)"`,
	},
	{`Out-File a -Encoding (pick)`, `_="$(pick)" Out-File > a`},
	{
		`sleep 2; iex $x; irm http://localhost:1/a -Method Post -Headers @{ a = 'b' } -OutFile c`,
		`sleep 2; eval "${x}"; curl -X Post http://localhost:1/a > c`,
	},
	{
		`Start-Process npm -ArgumentList 'run dev','-s' -WorkingDirectory app; start pytest -Wait`,
		`Start-Process "$({ cd app && npm run dev -s; } &)"; Start-Process "$(pytest)"`,
	},
	{`cmd /c "npm test"; pwsh -Command 'pytest'`, `cmd /c 'npm test'; pwsh -Command pytest`},
}

var cmdExamples = []example{
	{`a 2>>&1`, `a 2>&1`},
	{
		"@echo off\nrem a & b\ncd /d C:\\my app && call gradlew.bat \"a b\" c^&d",
		`:; cd 'C:\my app' && gradlew.bat 'a b' 'c&d'`,
	},
	{`a & b || c && d | findstr /v /c:"x (y)"`, `a; b || { c && d | grep -vE 'x \(y\)'; }`},
	{`(a & b) > log 2>&1 & c 2>nul`, `{ a; b; } > log 2>&1; c 2> /dev/null`},
	{`set CI=1 && set "A=b c" && npm test %B% %CI%`, `export CI=1 && export A='b c' && npm test "${B}" "${_}"`},
	{`pytest & echo %ERRORLEVEL%`, `pytest; echo "${_}"`},
	{`pytest & echo !ERRORLEVEL!`, `pytest; echo "$?"`},
	{"pytest\nexit /b %errorlevel%", `pytest; exit "$?"`},
	{`echo "a" b> c & echo.>> d & type c`, `Write-Output '"a"' b > c; Write-Output >> d; cat c`},
	{`del /q a b & del /s src\*.pyc & rd /s /q c`, `rm a b; rm 'src\**/*.pyc'; rm -r c`},
	{
		`copy /y a b & xcopy /s c d & move e f & ren g\h i & copy nul j`,
		`cp a b; cp -r c d; mv e f; mv 'g\h' 'g\i'; New-Item > j`,
	},
	{`if exist a del a & b`, `if test; then rm a; b; fi`},
	{`if errorlevel 1 (a) else (b)`, `if test; then a; else { b; }; fi`},
	{`if not "%X%"=="1" a`, `if test; then a; fi`},
}

var unreadablePowerShell = []string{
	`echo 'open`, `a (b`, `a }`, `a |`, `a &&`, `pytest &`, `a < b`, "a \x00",
	`function f { rm a }; f`, `switch ($x) { 1 { rm a } }`, `do { a } while ($x)`,
	`(Get-Item a).Delete()`, `gci | % Delete`, `[IO.Directory]::Delete('a')`, `[Diagnostics.Process]::Start('a')`,
	`New-Object IO.StreamWriter a`, `${C:\a.txt} = 'x'`, `Expand-Archive a.zip`, `Set-Alias pytest echo`,
	`rm -rf a`, `Remove-Item a b`, `Set-Content -Path`, `New-Item a -ItemType SymbolicLink -Value b`,
	strings.Repeat("(", 1000) + "a" + strings.Repeat(")", 1000), strings.Repeat("$a = ", 1000) + "1",
}

var unreadableCmd = []string{
	`for %f in (*.py) do del %f`, `goto end`, `start pytest`, `robocopy a b`, `copy a+b c`, `del/q a`, `set /p X=<a`,
	`(a`, `a &&`, `a | | b`, `if a`, strings.Repeat("(", 1000) + "a" + strings.Repeat(")", 1000),
}

var languages = []struct {
	name       string
	rewrite    func(string) (string, bool)
	examples   []example
	unreadable []string
}{
	{"PowerShell", FromPowerShell, powerShellExamples, unreadablePowerShell},
	{"cmd", FromCmd, cmdExamples, unreadableCmd},
}

func TestLinesBecomeBash(t *testing.T) {
	for _, language := range languages {
		for _, e := range language.examples {
			if bash, ok := language.rewrite(e.line); !ok || bash != e.bash {
				t.Errorf("%s: %s\n got %s (ok: %v)\nwant %s", language.name, e.line, bash, ok, e.bash)
			}
		}
	}
}

func TestWhatIsNotUnderstoodIsNotOK(t *testing.T) {
	for _, language := range languages {
		for _, line := range language.unreadable {
			if bash, ok := language.rewrite(line); ok {
				t.Errorf("%s: %s became %s", language.name, line, bash)
			}
		}
	}
}

func TestACommandWithinAValueAppearsOnce(t *testing.T) {
	for _, form := range []string{
		`Write-Host a -ForegroundColor X`, `rm a -Filter X`, `rm X -Include b`, `ren X b`, `ren a X`, `mv a X,b`,
		`a | Out-File b -Width X`, `a | select -First X -Last 1`, `gc a -Tail X`, `sls X -Context 1,2`, `findstr X`,
		`ni -Name X`, `iwr a -Body X`, `start a X`, `throw X`, `$a[X]`, `$a.b = X`, `@{ a = X }`, `"$a$X".Trim()`,
		`[IO.File]::Copy('a', 'b', X)`, `if (X) {}`, `foreach ($a in X) {}`, `a; if (!$?) { echo X; exit 1 }`,
	} {
		line := strings.ReplaceAll(form, "X", "(inner)")
		if bash, _ := FromPowerShell(line); strings.Count(bash, "inner") != 1 {
			t.Errorf("%s became %s", line, bash)
		}
	}
}

func TestCmdletsAreToldFromPrograms(t *testing.T) {
	for word, want := range map[string]bool{
		"Get-Content": true, "select-object": true, "OUT-NULL": true,
		"apt-get": false, "ts-node": false, "set-env.sh": false, "start-server": false, "get": false, "": false,
	} {
		if IsCmdlet(word) != want {
			t.Errorf("IsCmdlet(%q) is not %v", word, want)
		}
	}
}

func FuzzWhatIsOKParsesAsBash(f *testing.F) {
	for _, language := range languages {
		for _, e := range language.examples {
			f.Add(e.line)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		for _, language := range languages {
			bash, ok := language.rewrite(line)
			if _, err := syntax.NewParser().Parse(strings.NewReader(bash), ""); ok && err != nil {
				t.Errorf("%s: %q became %q: %v", language.name, line, bash, err)
			}
		}
	})
}
