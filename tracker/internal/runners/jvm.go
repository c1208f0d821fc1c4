package runners

import "strings"

const jvm = "JVM"

var _ = register(Runner{
	Commands: "mvn, mvnw",
	Language: jvm, Role: RunsScripts, Kinds: Test, Read: readMaven, Includes: "javac",
	Options: Options{
		Valued: "-P -f --file -T -s --settings", Names: "-Dtest -Dit.test", Paths: "-pl --projects", Inert: "-h -v",
	},
	Signs: []Sign{
		{For: Test, Means: labelledCounts, Hint: "Tests run: ",
			Pattern: `Tests run: \d+, +Failures: \d+(?:, [A-Z]\w+: \d+)*$`,
			Sample:  "[ERROR] Tests run: 5, Failures: 1, Errors: 0, Skipped: 1", Unless: "[INFO] BUILD FAILURE"},
		{For: Test, Means: hintsAtFailure, Hint: "<<< ",
			Pattern: `^(?:\[ERROR\] )?(?:Tests run:.*|(?P<name>[\w.$]+)\b.*)<<< (?:FAILURE|ERROR)!`,
			Sample:  "[ERROR] CartTest.sums -- Time elapsed: 0.01 s <<< FAILURE!"},
		{For: Test, Means: foundNoTests, Hint: "Tests are skipped", Pattern: `Tests are skipped\.$`,
			Sample: "[INFO] Tests are skipped."},
		{For: AnyKind, Means: exitsZero, Hint: "BUILD SUCCESS", Pattern: `^(?:\[INFO\] )?BUILD SUCCESS`,
			Sample: "BUILD SUCCESSFUL in 2s"},
		{For: AnyKind, Means: exitsNonZero, Hint: "BUILD FAIL", Pattern: `^(?:\[\w+\] )?BUILD FAIL(?:ED|URE)`,
			Sample: "[INFO] BUILD FAILURE"},
		{For: AnyKind, Means: exitsNonZero, Hint: "Failed to execute goal",
			Pattern: `^\[ERROR\] Failed to execute goal`, Sample: "[ERROR] Failed to execute goal surefire:test"},
		{For: AnyKind, Means: exitsNonZero, Hint: "[Help 1]", Pattern: `^\[ERROR\] .*\[Help 1\]`,
			Sample: "[ERROR] -> [Help 1]"},
	},
	Samples: []Sample{
		{"./mvnw -q test | tail", 0, "[ERROR] Tests run: 5, Failures: 1, Errors: 1, Skipped: 1", "2 tests failed"},
		{"mvn verify | tail", 0, "[INFO] Tests run: 2, Failures: 0\n[INFO] BUILD SUCCESS",
			"2 tests passed, build passed"},
		{"mvn clean verify", 1, "[ERROR] Tests run: 7, Failures: 1, Errors: 0, Skipped: 0", "1 test failed"},
		{"mvn test -Dtest=CartTest", 0, "", "tests passed (some)"},
	},
}, Runner{
	Commands: "gradle, gradlew",
	Language: jvm, Role: RunsScripts, Kinds: Test, Read: readGradle, Includes: "javac",
	Options: Options{
		Valued: "--console --warning-mode -x --exclude-task", Folder: "-p --project-dir", Names: "--tests",
		Inert: "-h -v -m --dry-run",
	},
	Signs: []Sign{
		{For: Test, Means: counts, Hint: " completed, ", Pattern: `^\d+ tests? completed, \d+ failed`,
			Sample: "5 tests completed, 1 failed"},
		{For: Test, Means: hintsAtFailure, Hint: " FAILED", Pattern: `^(?P<name>\S+ > .+) FAILED$`,
			Sample: "CartTest > sums() FAILED"},
		{For: Test, Means: beginsSuite, Hint: "> Task :",
			Pattern: `^> Task \S*:test(?:\w*UnitTest)?(?: UP-TO-DATE| FROM-CACHE)?$`, Sample: "> Task :app:test"},
		{For: Test, Means: fails, Hint: "> Task :",
			Pattern: `^> Task (?::(?P<file>\S+))?:test(?:\w*UnitTest)? FAILED$`, Sample: "> Task :app:test FAILED"},
		{For: Test, Means: foundNoTests, Hint: "NO-SOURCE", Pattern: `^> Task :test NO-SOURCE`,
			Sample: "> Task :test NO-SOURCE"},
	},
	Samples: []Sample{
		{"./gradlew clean :app:test | tail", 0, "BUILD SUCCESSFUL in 2s", "tests passed (some)"},
		{"./gradlew test | tail", 0, "5 tests completed, 1 failed\nBUILD FAILED in 2s", "1 test failed"},
		{"./gradlew clean build", 0, "> Task :app:test\nBUILD SUCCESSFUL in 9s", "tests passed, build passed"},
		{"./gradlew build -x test", 0, "BUILD SUCCESSFUL in 9s", "build passed"},
		{"./gradlew testClasses", 0, "BUILD SUCCESSFUL in 9s", "build passed"},
		{"./gradlew tasks", 0, "done", ""},
	},
}, Runner{
	Commands: "sbt, ant",
	Language: jvm, Role: RunsScripts, Kinds: Test, Read: readTargets, Includes: "javac",
	Signs: []Sign{
		{For: Test, Means: labelledCounts, Hint: "Tests: succeeded", Pattern: `Tests: succeeded \d+, failed \d+`,
			Sample: "[info] Tests: succeeded 3, failed 0, canceled 0, ignored 0"},
	},
	Samples: []Sample{{"sbt test | tail", 0, "[info] Tests: succeeded 3, failed 0, canceled 0", "3 tests passed"}},
}, Runner{
	Commands: "javac, kotlinc",
	Language: jvm, Kinds: Build, Quiet: true, Options: Options{Valued: "-d -cp -classpath --release"},
	Samples: []Sample{{"javac Cart.java | head", 0, "Cart.java:3: error: cannot find symbol", "build failed"}},
}, Runner{
	Commands: "java org.junit.runner.JUnitCore",
	Language: jvm, Kinds: Test,
	Samples: []Sample{{"java org.junit.runner.JUnitCore CartTest", 1, "", "tests failed (some)"}},
})

// buildsAndTests notes a target that runs the tests on its way, unless it is told not to.
func (in *Invocation) buildsAndTests() { in.Kinds, in.Perhaps = in.Kinds|Build, IfAnyShows }

func readMaven(in *Invocation, args []string) {
	in.runTargets(args, func(phase string) {
		if Words("package verify install").Has(phase) {
			in.buildsAndTests()
		} else {
			in.readName(phase)
		}
	})
}

// readGradle reads tasks such as :app:test, whose module is a selection.
func readGradle(in *Invocation, args []string) {
	in.runTargets(args, func(task string) {
		if at := strings.LastIndex(task, ":"); at > 0 {
			in.Selection.Paths, task = append(in.Selection.Paths, strings.TrimPrefix(task[:at], ":")), task[at+1:]
		}
		if task == "build" {
			in.buildsAndTests()
		} else {
			in.readName(task)
		}
	})
}
