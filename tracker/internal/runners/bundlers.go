package runners

var _ = register(Runner{
	Commands: "vite build, nuxt build, astro build",
	Language: javascript, Kinds: Build, Options: Options{Valued: "-c --config -m --mode --outDir --base"},
	Signs: []Sign{
		{For: Build, Means: passes, Hint: "built in ", Pattern: `^(?:✓ )?built in [\d.]+m?s`,
			Sample: "✓ built in 1.20s", Unless: "error during build:"},
		{For: Build, Means: fails, Hint: "error during build", Pattern: `^error during build`,
			Sample: "error during build:"},
	},
	Samples: []Sample{{"npx vite build | tail", 0, "✓ built in 1.20s", "build passed"}},
}, Runner{
	Commands: "next build, react-scripts build",
	Language: javascript, Kinds: Build, Overlaps: "tsc, eslint",
	Signs: []Sign{
		{For: Build, Means: fails, Hint: "Build error", Pattern: `^> Build error occurred`,
			Sample: "> Build error occurred"},
		{For: Build, Means: fails, Hint: "Failed to compile", Pattern: `^Failed to compile`,
			Sample: "Failed to compile."},
	},
	Samples: []Sample{{"npx next build | tail", 0, "Failed to compile.", "build failed"}},
}, Runner{
	Commands: "webpack, rollup, esbuild, tsup, parcel build, bun build, ng build",
	Language: javascript, Kinds: Build,
	Options: Options{Valued: "-c --config --mode -o --outdir --outfile --format", Inert: "-h -v init serve"},
	Signs: []Sign{
		{For: Build, Means: passes, Hint: "compiled successfully", Pattern: `^webpack .*compiled successfully`,
			Sample: "webpack 5.90.0 compiled successfully in 900 ms"},
		{For: Build, Means: fails, Hint: "[ERROR] ", Pattern: `^[✘X] \[ERROR\] `,
			Sample: "✘ [ERROR] Could not resolve \"./cart\""},
	},
	Samples: []Sample{{"npx webpack | tail", 0, "webpack 5.90.0 compiled successfully in 900 ms", "build passed"}},
})
