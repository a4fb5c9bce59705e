// The bent strip, as a drawing: rows that run to and fro.

/**
 * @param {Extract<Board, {kind: "strip"}>} first
 * @returns {Drawing}
 */
function drawStrip({ length, corners }) {
  const bend = corners.find((corner) => corner >= 3 && corners.includes(corner + 1));
  const columns = Math.min(length, bend && bend <= 8 ? bend : length <= 20 ? 5 : 8);
  const squares = Array.from({ length }, (_, index) => {
    const [row, along] = [Math.floor(index / columns), index % columns];
    const isCorner = corners.includes(index + 1);
    const isTurn = along === columns - 1;
    const onward = index === length - 1 ? "" : isTurn ? "↓" : row % 2 ? "←" : "→";
    const square = element(
      "div",
      { class: "nim-square", "data-corner": isCorner, "data-turn": isTurn },
      element("span", { class: "nim-square-number" }, `${index + 1} ${onward}`),
      element("span", { class: "nim-coin" }),
      isCorner ? element("span", { class: "nim-square-corner" }, say("pieces.corner")) : "",
    );
    square.style.gridArea = `${row + 1} / ${row % 2 ? columns - along : along + 1}`;
    return square;
  });
  const node = element("div", { class: "nim-strip" }, ...squares);
  node.style.setProperty("--columns", `${columns}`);
  /** @type {Choice | null} */
  let lifted = null;

  return {
    node,
    fits: (board) =>
      board.kind === "strip" && board.length === length && `${board.corners}` === `${corners}`,
    draw(board, legal) {
      const coins = new Set(board.kind === "strip" ? board.coins : []);
      const movable = new Set(legal.map((run) => run.stem[0]));
      squares.forEach((square, index) => {
        const state = movable.has(index + 1) ? "near" : "far";
        square.dataset.state = coins.has(index + 1) ? state : "empty";
      });
    },
    lift(choice) {
      lifted = choice;
      squares.forEach((square, index) => {
        square.classList.toggle("nim-lifted", choice?.run.stem[0] === index + 1);
        square.classList.toggle("nim-landing", choice?.number === index + 1);
      });
    },
    pointedAt(target) {
      const index = squares.findIndex((square) => square.contains(target));
      if (lifted?.number === index + 1) return { stem: lifted.run.stem, number: lifted.number };
      if (index < 0 || squares[index].dataset.state === "empty") return null;
      return { stem: [index + 1], number: null };
    },
    animate([from, to]) {
      const [start, end] = [from, to].map((square) => squares[square - 1].getBoundingClientRect());
      const [x, y] = [end.x - start.x, end.y - start.y];
      const [rise, scale] = to - from > 1 ? [start.height * 0.55, 1.25] : [0, 1.05];
      const frames = [
        { transform: "none", zIndex: 2 },
        { transform: `translate(${x / 2}px, ${y / 2 - rise}px) scale(${scale})`, zIndex: 2 },
        { transform: `translate(${x}px, ${y}px)`, zIndex: 2 },
      ];
      const coin = squares[from - 1].children[1];
      return Promise.allSettled([
        coin.animate(frames, { duration: 450, easing: "ease-in-out" }).finished,
      ]);
    },
  };
}
