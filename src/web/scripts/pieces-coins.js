// Coins in heaps or in one pile, as a drawing. They are taken from the end of a heap.

/**
 * @typedef {object} Choice A move being chosen: `[...run.stem, number]`.
 * @property {Run} run
 * @property {number} number
 *
 * @typedef {object} Drawing
 * @property {HTMLElement} node
 * @property {(board: Board) => boolean} fits Whether it can go on to show this board.
 * @property {(board: Board, legal: Run[]) => void} draw
 * @property {(choice: Choice | null) => void} lift
 * @property {(target: Element) => {stem: number[], number: number | null} | null} pointedAt
 * @property {(move: number[]) => Promise<unknown>} animate Plays a move on what is drawn now.
 */

/** With more than this on the table, heaps are shown by number. */
const MOST_COINS_DRAWN = 1600;

/** @param {number} number */
const withCommas = (number) => number.toLocaleString("en");

/** @param {string} number As a person typed it. */
const withoutCommas = (number) => number.trim().replace(/,(?=\d{3}\b)/g, "");

/** @param {Board} board */
const heapSizes = (board) =>
  board.kind === "heaps" ? board.heaps : board.kind === "pile" ? [board.coins] : [];

/** @param {Board} board */
const coinTotal = (board) => heapSizes(board).reduce((sum, size) => sum + size, 0);

/** Rows of fives and tens are easy to count. @param {Board} board */
function coinsPerRow(board) {
  const largest = Math.max(1, ...heapSizes(board));
  if (board.kind === "heaps") return largest <= 10 ? Math.max(largest, 5) : largest <= 40 ? 10 : 20;
  return largest <= 15 ? 5 : largest <= 100 ? 10 : largest <= 400 ? 20 : 40;
}

/**
 * @param {Board} first The board to make room for. Taken coins leave their places empty, so that
 *   nothing shifts under a finger.
 * @returns {Drawing}
 */
function drawCoins(first) {
  const room = coinTotal(first);
  const isDrawn = room <= MOST_COINS_DRAWN;
  const isPile = first.kind === "pile";
  let sizes = heapSizes(first);
  const heaps = sizes.map((size, index) => {
    const places = Array.from({ length: isDrawn ? size : 0 }, () =>
      element("span", { class: "nim-place" }, element("span", { class: "nim-coin" })),
    );
    const count = element("b");
    const name = isPile ? "" : element("span", {}, say("pieces.heap", { heap: index + 1 }));
    const stack = element("span", { class: "nim-stack" }, element("span", { class: "nim-coin" }));
    const row = element(
      "div",
      { class: "nim-heap" },
      element("div", { class: "nim-heap-label" }, name, count),
      isDrawn ? element("div", { class: "nim-places" }, ...places) : stack,
    );
    return { row, places, count, stack };
  });
  const node = element(
    "div",
    { class: isPile ? "nim-pile" : "nim-heaps", "data-by-number": !isDrawn },
    ...heaps.map(({ row }) => row),
  );
  node.style.setProperty("--columns", `${coinsPerRow(first)}`);

  /** @param {number[]} stem */
  const indexOf = (stem) => (isPile ? 0 : stem[0] - 1);

  return {
    node,
    fits(board) {
      const [next, total] = [heapSizes(board), coinTotal(board)];
      if (board.kind !== first.kind || next.length !== heaps.length) return false;
      if (!isDrawn) return total > MOST_COINS_DRAWN;
      const couldBeLarger = room > 40 && total <= room / 4;
      return !couldBeLarger && next.every((size, index) => size <= heaps[index].places.length);
    },
    draw(board, legal) {
      sizes = heapSizes(board);
      heaps.forEach(({ places, count, stack }, index) => {
        const size = sizes[index];
        const highs = legal.filter((run) => indexOf(run.stem) === index).map((run) => run.high);
        const reach = Math.max(0, ...highs);
        const coins = say(size === 1 ? "pieces.coin" : "pieces.coins", { count: withCommas(size) });
        count.textContent = isPile ? coins : withCommas(size);
        stack.hidden = size === 0;
        places.forEach((place, at) => {
          place.dataset.state = at >= size ? "empty" : size - at > reach ? "far" : "near";
        });
      });
    },
    lift(choice) {
      heaps.forEach(({ row, places }, index) => {
        const taken = choice && indexOf(choice.run.stem) === index ? choice.number : 0;
        row.classList.toggle("nim-chosen", taken > 0);
        places.forEach((place, at) => {
          place.classList.toggle("nim-lifted", at < sizes[index] && at >= sizes[index] - taken);
        });
      });
    },
    pointedAt(target) {
      const index = heaps.findIndex(({ row }) => row.contains(target));
      if (index < 0 || sizes[index] === 0) return null;
      const stem = isPile ? [] : [index + 1];
      if (!isDrawn) return { stem, number: null };
      const at = heaps[index].places.findIndex((place) => place.contains(target));
      return at < 0 || at >= sizes[index] ? null : { stem, number: sizes[index] - at };
    },
    animate(move) {
      const index = indexOf(move);
      const leaving = heaps[index].places.slice(sizes[index] - move[move.length - 1], sizes[index]);
      const frames = [
        { transform: "translateY(-16%)", opacity: 1, offset: 0.3 },
        { transform: "translate(160%, -70%) rotate(50deg)", opacity: 0 },
      ];
      // Hundreds of animations would stutter on a phone.
      const slides = leaving.slice(-120).map((place) => {
        return place.children[0].animate(frames, { duration: 480, easing: "ease-in" }).finished;
      });
      return Promise.allSettled(slides);
    },
  };
}
