// Starts Pyodide in a worker that has no network, from the files that the page has fetched.

const STACK_BYTES = 112 * 1024;
const FOLDER = "https://pyodide.invalid/";

/**
 * @param {Record<string, Blob>} files Pyodide's, by name.
 * @param {object} [options] For `loadPyodide`.
 * @param {(imports: any) => void} [changeImports]
 * @returns {Promise<any>}
 */
export async function startPyodide(files, options = {}, changeImports = () => {}) {
  const load = (/** @type {string} */ name) => import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  Object.assign(self, {
    // Pyodide takes this for a sign that modules cannot be imported.
    importScripts: undefined,
    /** @param {URL} address */
    async fetch(address) {
      const name = `${address}`.replace(FOLDER, "");
      if (!files[name]) throw new TypeError(`${address} is out of a lab's reach`);
      const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
      return new Response(files[name], { headers: { "content-type": type } });
    },
  });
  // Pyodide waits for ever on a module that does not compile.
  await WebAssembly.compile(await files["pyodide.asm.wasm"].arrayBuffer()).catch(() => {
    throw new Error("pyodide.asm.wasm is damaged, or needs a newer browser");
  });
  const create = (await load("pyodide.asm.mjs")).default;
  /** @param {any} settings */
  function createPyodideModule(settings) {
    const { instantiateWasm } = settings;
    /** @type {(imports: object, done: unknown) => unknown} */
    settings.instantiateWasm = (imports, done) => (changeImports(imports), instantiateWasm(imports, done));
    return create(settings);
  }
  const env = { PYTHONHASHSEED: "0", PYTHONINSPECT: "" };
  return (await load("pyodide.mjs")).loadPyodide({ indexURL: FOLDER, createPyodideModule, env, ...options });
}

/** @param {any} pyodide @param {(text: string, isError: boolean) => void} print */
export function connectOutput(pyodide, print) {
  /** @param {boolean} isError */
  function output(isError) {
    const decoder = new TextDecoder();
    return {
      /** @param {Uint8Array} bytes */
      write(bytes) {
        print(decoder.decode(bytes, { stream: true }), isError);
        return bytes.length;
      },
    };
  }
  pyodide.setStdout(output(false));
  pyodide.setStderr(output(true));
}

/**
 * The browser's stack runs out long before Python's own, and that is fatal. Told that its stack is
 * small, Python raises a RecursionError first.
 * @param {any} pyodide
 */
export function guardStack({ _module: c }) {
  const stackEnd = c._emscripten_stack_get_current() - STACK_BYTES;
  c._PyUnstable_ThreadState_SetStackProtection(c._PyThreadState_Get(), stackEnd, STACK_BYTES);
}
