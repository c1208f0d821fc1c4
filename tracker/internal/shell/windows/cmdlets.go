package windows

import (
	"regexp"
	"strings"
	"sync"
)

// IsCmdlet reports whether a word is a usual Verb-Noun name of a cmdlet, in any letter case.
// The noun has to be known too, since programs have such names as start-server and update-alternatives.
func IsCmdlet(word string) bool {
	verb, noun, found := strings.Cut(word, "-")
	return found && among(verb, verbs) && among(noun, nouns)
}

const (
	verbs = `add clear compare compress convertfrom convertto copy expand export foreach format get group import invoke
		join measure move new out pop push read remove rename resolve select set sort split start stop tee test wait
		where write`
	nouns = `alias archive childitem ciminstance command computerinfo content csv date error executionpolicy expression
		file filehash host item itemproperty job json list location member module netconnection nettcpconnection null
		object output path pester process restmethod service sleep strictmode string table variable verbose warning
		webrequest wmiobject`
)

// A cmdlet says how one is rewritten. One that has only aliases keeps its name and its arguments.
type cmdlet struct {
	aliases string
	// parameters are switches, unless they end in = (takes a value), # (also by its position) or * (takes all that
	// are left). An abbreviation stands for the first that it fits.
	parameters string
	// bash returns the command, or "" to leave the cmdlet as an unknown program.
	bash func(*binding) string
	// changes is set if it cannot be passed over when its arguments are not understood.
	changes bool
}

const (
	picking   = " literalpath= force filter= include= exclude= passthru"
	writing   = "path# value# encoding= nonewline" + picking
	reading   = "path# totalcount= tail= head= first= last= raw encoding=" + picking
	listing   = "path# recurse name file directory depth=" + picking
	saving    = "path# encoding# filepath= append width= inputobject= nonewline" + picking
	copying   = "path# destination# recurse container" + picking
	printing  = "object* inputobject= message= foregroundcolor= backgroundcolor= nonewline"
	locating  = "path# literalpath= passthru"
	searching = `pattern# path# literalpath= notmatch simplematch casesensitive context= allmatches encoding= raw`
	fetching  = `uri# method= outfile= headers= body= contenttype= timeoutsec= usebasicparsing skiphttperrorcheck
		skipcertificatecheck maximumredirection= useragent= infile= form= websession= sessionvariable=`
	starting = `path# argumentlist# filepath= args= wait workingdirectory= nonewwindow passthru windowstyle= verb=
		redirectstandardoutput= redirectstandarderror=`
)

var cmdlets = map[string]cmdlet{
	"Set-Location":      {"cd chdir sl", locating, with("cd", "path"), true},
	"Push-Location":     {"pushd", locating, pushLocation, true},
	"Pop-Location":      {"popd", "passthru", with("popd", ""), true},
	"Get-Location":      {"pwd gl", "", with("pwd", ""), false},
	"Get-ChildItem":     {"ls dir gci", listing, with("ls", "path"), false},
	"Test-Path":         {"", "path# literalpath= pathtype=", with("test -e", "path"), false},
	"Start-Sleep":       {"sleep", "seconds#", with("sleep", "seconds"), false},
	"Write-Output":      {"echo write", printing, echo, false},
	"Write-Host":        {"", printing, echo, false},
	"Out-String":        {"", "stream width=", with("cat", ""), false},
	"Out-Host":          {"oh", "", with("cat", ""), false},
	"Out-Null":          {"", "", outNull, false},
	"Select-Object":     {"select", "last= first=", func(b *binding) string { return lines(b, "") }, false},
	"Select-String":     {"sls", searching, selectString, false},
	"Get-Content":       {"cat type gc", reading, read, false},
	"Tee-Object":        {"tee", "path# filepath= literalpath= append encoding= variable=", tee, true},
	"Set-Content":       {"", writing, write("Set-Content", ">"), true},
	"Add-Content":       {"ac", writing, write("Add-Content", ">>"), true},
	"Clear-Content":     {"clc", "path#" + picking, clearContent, true},
	"Out-File":          {"", saving, outFile, true},
	"New-Item":          {"ni", "path# itemtype= type= name= value= force", newItem, true},
	"mkdir":             {"md", "path# force", with("mkdir -p", "path"), true},
	"Remove-Item":       {"rm del erase rd rmdir ri", "path# recurse" + picking, remove, true},
	"Move-Item":         {"mv move mi", copying, transfer("mv"), true},
	"Copy-Item":         {"cp copy cpi", copying, transfer("cp"), true},
	"Rename-Item":       {"ren rni", "path# newname#" + picking, rename, true},
	"Invoke-Expression": {"iex", "command#", with("eval", "command"), true},
	"Invoke-WebRequest": {"iwr", fetching, curl, true},
	"Invoke-RestMethod": {"irm", fetching, curl, true},
	"Start-Process":     {"start saps", starting, startProcess, true},
	"ForEach-Object":    {aliases: "% foreach"},
	"Where-Object":      {aliases: "? where"},
	"Sort-Object":       {aliases: "sort"},
	"Measure-Object":    {aliases: "measure"},
	"Format-Table":      {aliases: "ft"},
	"Format-List":       {aliases: "fl"},
	"Get-Item":          {aliases: "gi"},
	"Get-Command":       {aliases: "gcm"},
	"Get-Process":       {aliases: "ps gps"},
}

// cmdletNames gives the key in cmdlets for each name and alias in small letters.
var cmdletNames = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for name, c := range cmdlets {
		for alias := range strings.FieldsSeq(strings.ToLower(name) + " " + c.aliases) {
			names[alias] = name
		}
	}
	return names
})

// with rewrites a cmdlet as a command that is given the values of one parameter.
func with(command, parameter string) func(*binding) string {
	return func(b *binding) string { return call(command, b.take(parameter)...) }
}

func pushLocation(b *binding) string {
	if !b.has("path") {
		return "pushd ."
	}
	return call("pushd", b.take("path")...)
}

func echo(b *binding) string {
	return call("echo"+b.option("nonewline", " -n"), append(b.take("object"), b.take("inputobject")...)...)
}

func outNull(b *binding) string {
	b.stage.sink = true
	b.redirect(">", literal("/dev/null"))
	return "Out-Null"
}

// lines returns head or tail for a cmdlet that is given one limit, whole if it is given none, and otherwise "".
func lines(b *binding, whole string) string {
	var limits []string
	for _, name := range []string{"last", "tail", "first", "head", "totalcount"} {
		if b.has(name) && among(name, "last tail") {
			limits = append(limits, call("tail -n", b.one(name)))
		} else if b.has(name) {
			limits = append(limits, call("head -n", b.one(name)))
		}
	}
	if len(limits) > 1 {
		return ""
	}
	return append(limits, whole)[0]
}

func read(b *binding) string {
	if command := lines(b, "cat"); command != "" {
		return call(command, b.paths()...)
	}
	return ""
}

func selectString(b *binding) string {
	options := "-i"
	if b.has("casesensitive") {
		options = "-"
	}
	options += b.option("notmatch", "v") + "E"
	if context := b.take("context"); len(context) == 2 {
		options += call(" -B", context[0]) + call(" -A", context[1])
	} else if context != nil {
		options += call(" -C", context...)
	}
	patterns := b.take("pattern")
	for i, w := range patterns {
		if w.known && b.has("simplematch") {
			patterns[i] = literal(regexp.QuoteMeta(w.text))
		}
	}
	return grep(options, patterns, b.take("path"))
}

func tee(b *binding) string { return call("tee"+b.option("append", " -a"), b.take("path")...) }

// write rewrites a cmdlet as a redirect: of its input, or else of a program whose output the reader does not know.
func write(name, arrow string) func(*binding) string {
	return func(b *binding) string {
		b.stage.sink = b.piped && b.has("path") && !b.has("value", "passthru")
		b.redirect(arrow, b.paths()...)
		return call(name, b.take("value")...)
	}
}

func outFile(b *binding) string { return write("Out-File", ">"+b.option("append", ">"))(b) }

func clearContent(b *binding) string {
	b.redirect(">", b.paths()...)
	return "Clear-Content"
}

func newItem(b *binding) string {
	var kind string
	for _, given := range append(b.values["itemtype"], b.values["type"]...) {
		kind, b.refused = strings.ToLower(given.text), !given.known
	}
	var paths []word
	if b.has("name") {
		paths = []word{joined(append(b.take("path"), b.one("name")), "/")}
	} else {
		paths = b.paths()
	}
	switch {
	case b.refused:
	case strings.HasPrefix("file", kind):
		b.redirect(">", paths...)
		return call("New-Item", b.take("value")...)
	case strings.HasPrefix("directory", kind):
		return call("mkdir -p", paths...)
	}
	b.refused = true // a link
	return ""
}

var environmentPath = pattern(`env:[\\/]?(\w+)$`)

func remove(b *binding) string {
	paths := b.paths()
	if found := environmentPath().FindStringSubmatch(paths[0].text); found != nil && len(paths) == 1 {
		return call("unset", literal(strings.ToUpper(found[1])))
	}
	return call("rm"+b.option("recurse", " -r"), paths...)
}

func transfer(command string) func(*binding) string {
	return func(b *binding) string {
		to := literal(".")
		if b.has("destination") {
			to = b.one("destination")
		} else if b.piped && b.has("path") { // the input is what is moved, so the one operand is where it goes
			to = b.one("path")
		}
		return call(call(command+b.option("recurse", " -r"), b.paths()...), to)
	}
}

func rename(b *binding) string {
	file := b.one("path")
	return call("mv", file, beside(file, b.one("newname")))
}

func curl(b *binding) string {
	b.redirect(">", b.take("outfile")...)
	if b.has("method") {
		return call("curl -X", b.one("method"), b.one("uri"))
	}
	return call("curl", b.one("uri"))
}

// startProcess runs the program within a word, where neither its status nor its output is the line's.
func startProcess(b *binding) string {
	var args []word
	for _, item := range append(b.take("argumentlist"), b.take("args")...) {
		if item.known {
			args = append(args, splitArguments(item.text)...)
		} else {
			args = append(args, item)
		}
	}
	bash := program(b.one("path"), args)
	if b.has("workingdirectory") {
		bash = "{ " + call("cd", b.one("workingdirectory")) + " && " + bash + "; }"
	}
	if b.has("redirectstandardoutput") {
		bash += call(" >", b.one("redirectstandardoutput"))
	}
	if b.has("redirectstandarderror") {
		bash += call(" 2>", b.one("redirectstandarderror"))
	}
	if !b.has("wait") {
		bash += " &"
	}
	return call("Start-Process", outputOf(bash))
}
