// The worker that answers the page's calls.

import { loadCore } from "./core.js";
/** @import { Core } from "./core.js" */

/** @type {Promise<Core>} */
let ready;

self.onmessage = async ({ data }) => {
  if (data.setup) {
    ready = loadCore(data.setup);
    return;
  }
  try {
    self.postMessage({ reply: (await ready)(data.request) });
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
