// The coins on the table, and every way of choosing a move with them.

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * A mouse previews a move and clicks to make it. A finger only chooses, and the button confirms.
 * @param {(move: string) => void} onMove Gets a legal move, in the protocol's form.
 */
function createPieces(onMove) {
  /** @type {Shown | null} */
  let current = null;
  /** @type {Drawing | null} */
  let drawing = null;
  /** @type {Choice | null} */
  let chosen = null;
  let isEnabled = false;
  let showings = 0;
  let pointer = "";

  const table = element("div", { class: "nim-table", role: "application", tabindex: 0 });
  const note = element("p", { class: "nim-pieces-note", "aria-live": "polite" });
  const which = element("select", { class: "nim-field" });
  const amount = element("input", {
    class: "nim-field",
    inputmode: "numeric",
    autocomplete: "off",
    "aria-label": say("pieces.how-many"),
  });
  const fewer = button("−", () => adjust(-1), { "aria-label": say("pieces.fewer") });
  const more = button("+", () => adjust(1), { "aria-label": say("pieces.more") });
  const confirm = button("", () => commit(chosen), { class: "nim-button nim-primary" });
  const controls = element("div", { class: "nim-row" }, which, fewer, amount, more, confirm);
  const node = element("div", { class: "nim-pieces" }, table, note, controls);

  const runs = () => current?.legal ?? [];
  const kind = () => current?.position.board.kind ?? "pile";
  /** @param {number[] | string} stem */
  const runsOf = (stem) => runs().filter((run) => `${run.stem}` === `${stem}`);
  const activeRun = () => chosen?.run ?? runsOf(which.value)[0] ?? runs()[0];

  /** @param {number[]} stem @param {number} number @returns {Choice | null} */
  function legalChoice(stem, number) {
    const run = runsOf(stem).find(({ low, high }) => low <= number && number <= high);
    return run ? { run, number } : null;
  }

  /** @param {Run} run @param {number} number */
  const nearest = (run, number) => ({ run, number: Math.min(run.high, Math.max(run.low, number)) });

  /** @param {Run} run */
  function allowed({ low, high }) {
    const range = { low: withCommas(low), high: withCommas(high) };
    return say(low === high ? "pieces.only" : "pieces.range", range);
  }

  /** @param {Choice | null} choice */
  function describe(choice) {
    if (!current || !isEnabled) return "";
    if (!choice) return kind() === "pile" ? allowed(runs()[0]) : say(`pieces.guide-${kind()}`);
    const [place = 1] = choice.run.stem;
    if (kind() === "strip") return say("pieces.chosen-strip", { from: place, to: choice.number });
    const left = withCommas(heapSizes(current.position.board)[place - 1] - choice.number);
    return say(`pieces.chosen-${kind()}`, { heap: place, count: withCommas(choice.number), left });
  }

  /** @param {string} text */
  function tell(text) {
    if (note.textContent !== text) note.textContent = text;
  }

  /** @param {Choice | null} choice */
  function preview(choice) {
    drawing?.lift(choice);
    tell(describe(choice));
  }

  /** @param {Choice | null} choice @param {boolean} [isTyped] Leaves the field as it was typed. */
  function choose(choice, isTyped = false) {
    chosen = choice;
    preview(choice);
    if (choice) which.value = `${choice.run.stem}`;
    else if (kind() === "strip") which.value = "";
    if (!isTyped) amount.value = choice ? `${choice.number}` : "";
    const isShort = choice && choice.number < 10_000;
    const take = isShort ? say("pieces.take-some", { count: choice.number }) : say("pieces.take");
    confirm.textContent = kind() === "strip" ? say("pieces.move") : take;
    confirm.setAttribute("aria-disabled", `${!choice}`);
  }

  /** @param {Choice | null} choice */
  function commit(choice) {
    if (!isEnabled || !choice) return;
    choose(null);
    onMove([...choice.run.stem, choice.number].join(" "));
  }

  /** @param {number} change */
  function adjust(change) {
    if (isEnabled) choose(nearest(activeRun(), (chosen?.number ?? 0) + change));
  }

  /** @param {number} change */
  function switchRun(change) {
    const all = runs();
    const from = chosen ? all.indexOf(chosen.run) : change > 0 ? -1 : 0;
    choose(nearest(all[(from + change + all.length) % all.length], chosen?.number ?? 0));
  }

  /** What is under the pointer, and the move that it stands for. @param {Event} event */
  function aim({ target }) {
    const spot = isEnabled && target instanceof Element ? drawing?.pointedAt(target) : null;
    if (!spot) return null;
    const run = runsOf(spot.stem).at(0);
    const number = spot.number ?? (kind() === "strip" ? run?.low : undefined);
    return { run, number, choice: number === undefined ? null : legalChoice(spot.stem, number) };
  }

  table.addEventListener("pointerdown", (event) => (pointer = event.pointerType));
  table.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") preview(aim(event)?.choice ?? chosen);
  });
  table.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") preview(chosen);
  });
  table.addEventListener("click", (event) => {
    const aimed = aim(event);
    if (!aimed) return;
    const { run, number, choice } = aimed;
    if (choice) return pointer === "mouse" ? commit(choice) : choose(choice);
    choose(run && number === undefined ? nearest(run, 0) : null);
    tell(run ? allowed(run) : say("pieces.stuck"));
  });

  table.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const across = kind() === "strip" ? switchRun : (/** @type {number} */ by) => adjust(-by);
    const down = kind() === "pile" ? across : switchRun;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => across(-1),
      ArrowRight: () => across(1),
      ArrowUp: () => down(-1),
      ArrowDown: () => down(1),
      PageUp: () => adjust(10),
      PageDown: () => adjust(-10),
      Home: () => adjust(Infinity),
      End: () => adjust(-Infinity),
      Escape: () => choose(null),
      Enter: () => commit(chosen),
      " ": () => commit(chosen),
    };
    const action = actions[event.key];
    if (action) event.preventDefault();
    if (!isEnabled || !action) return;
    action();
    table
      .querySelector(".nim-lifted, [data-by-number] .nim-chosen")
      ?.scrollIntoView({ block: "nearest" });
  });

  which.addEventListener("change", () => {
    const [run] = runsOf(which.value);
    choose(isEnabled && run ? nearest(run, chosen?.number ?? 0) : null);
  });
  amount.addEventListener("input", () => {
    if (!isEnabled) return;
    const [run, digits] = [activeRun(), withoutCommas(amount.value)];
    choose(/^\d+$/.test(digits) ? legalChoice(run.stem, Number(digits)) : null, true);
    if (!chosen) tell(allowed(run));
  });
  amount.addEventListener("keydown", (event) => {
    if (event.key === "Enter") commit(chosen);
    else if (event.key === "ArrowUp") adjust(1);
    else if (event.key === "ArrowDown") adjust(-1);
    else return;
    event.preventDefault();
  });

  /** Controls are never `disabled`, which would drop the focus. @param {boolean} enabled */
  function enable(enabled) {
    isEnabled = enabled;
    node.dataset.enabled = `${enabled}`;
    amount.readOnly = !enabled;
    for (const control of [which, fewer, more])
      control.setAttribute("aria-disabled", `${!enabled}`);
    choose(null);
  }

  function layControls() {
    const isStrip = kind() === "strip";
    const options = runs().map(({ stem, low }) => {
      const label = isStrip
        ? say("pieces.step", { from: stem[0], to: low })
        : say("pieces.heap", { heap: `${stem}` });
      return element("option", { value: `${stem}` }, label);
    });
    if (isStrip) options.unshift(element("option", { value: "" }, say("pieces.choose-coin")));
    which.replaceChildren(...options);
    which.setAttribute("aria-label", say(isStrip ? "pieces.which-coin" : "pieces.which-heap"));
    which.hidden = kind() === "pile";
    amount.hidden = isStrip;
    fewer.hidden = more.hidden = kind() !== "pile";
  }

  /**
   * Resolves once the position is on the table, or a later call has taken over.
   * @param {Shown} shown
   * @param {{enabled?: boolean, last?: DescribedMove | null, sameGame?: boolean}} [options] `last`
   *   animates the move that led here; `sameGame` keeps the coins in their places without one.
   */
  async function show(shown, { enabled = true, last = null, sameGame = false } = {}) {
    const showing = ++showings;
    const { board, notation, words } = shown.position;
    const isSame = current?.position.notation === notation;
    const follows =
      last && !isSame && legalChoice(last.numbers.slice(0, -1), last.numbers.at(-1) ?? 0);
    table.getAnimations({ subtree: true }).forEach((animation) => animation.cancel());
    if (follows && !prefersStillness()) {
      enable(false);
      drawing?.lift(follows);
      await drawing?.animate(last.numbers);
      if (showing !== showings) return;
    }
    if (!drawing || !(last || isSame || sameGame) || !drawing.fits(board)) {
      drawing = board.kind === "strip" ? drawStrip(board) : drawCoins(board);
      drawing.node.setAttribute("aria-hidden", "true");
      table.replaceChildren(drawing.node);
    }
    current = shown;
    drawing.draw(board, shown.legal);
    table.setAttribute("aria-label", say("pieces.table", { position: words }));
    layControls();
    enable(enabled && shown.legal.length > 0);
  }

  return { node, show, focus: () => table.focus({ preventScroll: true }) };
}
