/** From the site's engine.js: the core, gzipped and in base64, and the built-in templates. */
declare const NIM_ENGINE: { wasm: string; templates: Record<string, string> };

/** From mdBook: the way from this page to the site's top folder. */
declare const path_to_root: string;

/** A worker's whole program, from scripts/build-web.mjs. */
declare module "*?bundle" {
  const source: string;
  export default source;
}

/** From the site's desk-engine.js: the desk's engine, likewise, and the files that it needs. */
declare const NIM_DESK_ENGINE: { wasm: string; files: Record<string, string> };

/** From sheet.js, in a page that stands alone. */
declare var NIM_SHEET: { start(): void; startOnPlatform(): void };

/** From the site's desk.js, for a lab. */
declare var NIM_DESK: Pick<typeof import("./desk/engine/client.js"), "deskEngine" | "loadDeskEngine">;

/** From the site's editor.js. */
declare var NIM_EDITOR: typeof import("./lab/codemirror/box.js");

/** JavaScript Promise Integration, by which WebAssembly waits for a promise. */
declare namespace WebAssembly {
  const Suspending: (new (action: (...numbers: number[]) => unknown) => Function) | undefined;
  function promising(exported: Function): (...numbers: number[]) => Promise<unknown>;
}

declare function importScripts(address: string): void;

declare module "*?text" {
  const source: string;
  export default source;
}

declare module "*.py" {
  const source: string;
  export default source;
}

/** The library behind mdBook's search, unless the book turns that off. */
declare const elasticlunr: { Index: { prototype: any } } | undefined;
