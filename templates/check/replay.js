// Shows a game one move at a time. Without scripts, and in print, every move is listed.
for (const replay of document.querySelectorAll(".replay")) {
  const frames = [...replay.querySelectorAll("li")];
  const controls = /** @type {HTMLElement} */ (replay.querySelector(".replay-controls"));
  const [back, next, play] = controls.querySelectorAll("button");
  let shown = 0;
  let timer = 0;

  /** @param {number} index */
  const show = (index) => {
    shown = Math.max(0, Math.min(frames.length - 1, index));
    frames.forEach((frame, place) => (frame.hidden = place !== shown));
    controls.querySelector("output")?.replaceChildren(`${shown + 1} / ${frames.length}`);
    if (shown === frames.length - 1) clearInterval(timer);
  };
  /** @param {number} index */
  const stopAt = (index) => {
    clearInterval(timer);
    show(index);
  };
  back.onclick = () => stopAt(shown - 1);
  next.onclick = () => stopAt(shown + 1);
  play.onclick = () => {
    stopAt(0);
    timer = setInterval(() => show(shown + 1), 1500);
  };
  controls.removeAttribute("style");
  show(0);
}
