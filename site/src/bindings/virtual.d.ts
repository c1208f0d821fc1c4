// What scripts/build.ts supplies.

declare module "go:runtime" {
  interface Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
  /** Runs Go's wasm_exec.js with an object in the place of globalThis, and returns its class. */
  export default function load(scope: object): new () => Go;
}

declare const VERSION: string;

declare module "prismjs/components/prism-core" {
  const core: Omit<typeof import("prismjs"), "manual"> & { manual: boolean };
  export default core;
}

declare module "prismjs/components/*" {}
