// `nim-course serve` adds this to each page: it reloads after a rebuild, and shows a failed one.
(() => {
  "use strict";

  const POLL_MILLISECONDS = 400;
  const { build, status } = document.currentScript?.dataset ?? {};

  const banner = document.createElement("pre");
  banner.id = "nim-build-error";
  banner.setAttribute("role", "alert");
  banner.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 50vh;
    margin: 0; padding: 1em; overflow: auto; white-space: pre-wrap;
    background: #7a1212; color: #fff; font: 14px/1.5 monospace`;

  /** @param {string | null} error */
  function show(error) {
    const text = `The build failed. This page is from the last good one.\n\n${error}`;
    if (error === null) {
      banner.remove();
    } else if (!banner.isConnected || banner.textContent !== text) {
      banner.textContent = text;
      document.body.append(banner);
    }
  }

  async function poll() {
    try {
      if (status && !document.hidden) {
        /** @type {{build: string, error: string | null}} */
        const latest = await (await fetch(status)).json();
        if (latest.build !== build) {
          location.reload();
          return;
        }
        show(latest.error);
      }
    } catch {
      // The server has stopped, and may come back.
    }
    setTimeout(poll, POLL_MILLISECONDS);
  }

  poll();
})();
