// Sorting and filtering the index.

const body = document.querySelector("tbody");
const headers = [...document.querySelectorAll("thead th")];
const collator = new Intl.Collator(undefined, { numeric: true });

function compare(a, b) {
  if (a.dataset.number) return a.dataset.number - b.dataset.number;
  return collator.compare(a.dataset.key ?? a.textContent, b.dataset.key ?? b.textContent);
}

headers.forEach((header, column) =>
  header.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headers) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const rows = [...body.rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column]));
    for (const row of rows) body.append(row);
  }),
);

document.querySelector("#filter").addEventListener("input", (event) => {
  const wanted = event.target.value.toLowerCase();
  for (const row of body.rows) row.hidden = !row.textContent.toLowerCase().includes(wanted);
});
