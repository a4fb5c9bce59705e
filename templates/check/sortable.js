// Sorts a table by the column whose heading is pressed.
for (const table of document.querySelectorAll("table.sortable")) {
  const body = /** @type {HTMLTableElement} */ (table).tBodies[0];
  const headings = [...table.querySelectorAll("th")];
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.onclick = () => {
      const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headings.forEach((other) => other.removeAttribute("aria-sort"));
      heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      const text = (/** @type {HTMLTableRowElement} */ row) => row.cells[column].textContent ?? "";
      body.append(...[...body.rows].sort((one, other) => direction * compare(text(one), text(other))));
    };
  });
}
