package runners

var _ = register(Runner{
	Commands: "tsc, tsgo, vue-tsc",
	Language: javascript, Kinds: Types, Quiet: true,
	Options: Options{
		Valued: "--target -t --module -m --moduleResolution --lib --jsx --outDir --types --pretty",
		Paths:  "-p --project",
		Inert:  "-h -v --init --showConfig --listFilesOnly",
	},
	Signs: []Sign{
		{For: Types | Build, Means: fails, Hint: "error TS", Pattern: `\berror TS\d+: `,
			Sample: "src/cart.ts(3,14): error TS2322: Type 'string' is not assignable"},
		{For: Types, Means: cannotRun, Hint: "tsc",
			Pattern: `This is not the tsc command|^tsc: The TypeScript Compiler`,
			Sample:  "tsc: The TypeScript Compiler - Version 5.9.2"},
	},
	Samples: []Sample{
		{"npx tsc --noEmit | head", 0, "", "type check passed"},
		{"npx tsc --noEmit 2>/dev/null | grep cart", 1, "", "type check result unknown"},
		{"npx tsc | tail", 0, "sh: 1: tsc: not found", "type check result unknown"},
		{"npx tsc --init", 0, "", ""},
	},
}, Runner{
	Commands: "svelte-check, astro check, flow check, nuxi typecheck",
	Language: javascript, Kinds: Types, Options: Options{Valued: "--tsconfig --output --threshold"},
	Samples: []Sample{{
		"npx svelte-check | tail", 0, "svelte-check found 2 errors and 0 warnings", "type check failed",
	}},
})
