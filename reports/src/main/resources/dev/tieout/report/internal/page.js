"use strict";
const PAGE_SIZE = 30;
const MANY_COLUMNS = 16;
const DECIMAL = /^-?\d+(\.\d+)?$/;
const count = number => number.toLocaleString("en-US");

/** Compares two plain decimals exactly. */
function compareDecimals(...texts) {
  const parts = texts.map(text => text.split("."));
  const scale = Math.max(...parts.map(([, fraction = ""]) => fraction.length));
  const [a, b] = parts.map(([whole, fraction = ""]) => BigInt(whole + fraction.padEnd(scale, "0")));
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Returns what a filter or a search looks at: lower case, and numbers without their thousands marks. */
function plain(text, isNumber) {
  return isNumber ? text.replaceAll(",", "").toLowerCase() : text.toLowerCase();
}

/** Reads a column's filter: a part of the text, or a comparison such as ">= 100" or "< 2026-02". */
function columnTest(written, type) {
  const isNumber = type === "number";
  const wanted = plain(written.trim(), isNumber);
  const [, operator, value] = wanted.match(type === "text" ? /^(=)\s*(.*)$/ : /^([<>]=?|=)\s*(.*)$/) ?? [];
  if (!operator) return text => text.includes(wanted);
  if (type === "text" || value === "") return text => operator !== "=" || text === value;
  return text => {
    if (text === "" || (isNumber && !(DECIMAL.test(text) && DECIMAL.test(value)))) return false;
    const start = text.slice(0, value.length);
    const order = isNumber ? compareDecimals(text, value) : start < value ? -1 : start > value ? 1 : 0;
    return operator.includes("<=>"[order + 1]);
  };
}

/** Answers the Enter key, and a click that does not select text. */
function onActivate(element, action) {
  element.tabIndex = 0;
  element.onclick = () => getSelection().isCollapsed && action();
  element.onkeydown = event => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    action();
  };
}

function belongTogether(row, next) {
  const [a, b] = [row.dataset, next?.dataset];
  return Boolean(a.id && b && ((a.match !== "0" && a.match === b.match) || a.nearest === b.id || b.nearest === a.id));
}

/** Shows a row with the rest of its match, or with the row that came nearest. */
function showTogether(row, rows, headings) {
  const { id, match, size, nearest, column, reason, status } = row.dataset;
  const related = match !== "0"
    ? rows.filter(other => other.dataset.match === match)
    : [row, ...rows.filter(other => other.dataset.id === nearest)];
  const dialog = document.querySelector("dialog");
  dialog.querySelector("h3").textContent = match !== "0" ? `Match ${match}` : `Row ${id}: ${reason || status}`;
  dialog.querySelector("p").textContent = match !== "0"
    ? `${count(related.length)} of its ${count(Number(size))} rows are on this page.`
    : nearest === "0" ? "" : `The nearest row is ${nearest}${related.length > 1 ? "" : ", which is not on this page"}.`;
  const table = dialog.querySelector("table");
  table.replaceChildren();
  table.createTHead().insertRow().append(...headings.map(heading =>
    Object.assign(document.createElement("th"), { className: heading.className, textContent: heading.textContent })));
  const copies = related.map(other => other.cloneNode(true));
  copies.forEach(copy => copy.removeAttribute("tabindex"));
  [...copies[1]?.cells ?? []].forEach((cell, index) => cell.classList.toggle("differs", index === Number(column)));
  table.createTBody().append(...copies);
  dialog.showModal();
}

function enliven(grid) {
  const table = grid.querySelector("table");
  const tools = grid.querySelector(".tools");
  const body = table.tBodies[0];
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...body.rows];
  const texts = new Map(rows.map(row =>
    [row, [...row.cells].map((cell, index) => plain(cell.textContent, headings[index].className === "number"))]));
  const search = tools.querySelector("input");
  const facets = [...tools.querySelectorAll("select")];
  const [previous, next] = tools.querySelectorAll("button");
  let sorted = rows;
  let found = rows;
  let page = 0;

  function draw(size = PAGE_SIZE, from = page * PAGE_SIZE) {
    const shown = found.slice(from, from + size);
    shown.forEach((row, index) => row.classList.toggle("joined", belongTogether(row, shown[index + 1])));
    body.replaceChildren(...shown);
    const range = shown.length ? `${count(from + 1)}–${count(from + shown.length)} of ${count(found.length)}` : "No rows";
    tools.querySelector("output").textContent =
      found.length < rows.length ? `${range}, filtered from ${count(rows.length)} on this page` : range;
    previous.disabled = page === 0;
    next.disabled = from + size >= found.length;
    previous.hidden = next.hidden = rows.length <= PAGE_SIZE;
  }

  function find() {
    const sought = search.value.trim();
    const tests = filters.map((input, index) => columnTest(input.value, headings[index].className));
    found = sorted.filter(row =>
      facets.every(facet => !facet.value || row.dataset[facet.dataset.facet] === facet.value)
      && texts.get(row).every((text, index) => tests[index](text))
      && texts.get(row).some((text, index) => text.includes(plain(sought, headings[index].className === "number"))));
    page = 0;
    draw();
  }

  /** Goes from ascending to descending, and then back to the order of the report. */
  function sortBy(heading) {
    const direction = { ascending: "descending", descending: null, none: "ascending" }[heading.getAttribute("aria-sort") ?? "none"];
    headings.forEach(other => other.removeAttribute("aria-sort"));
    if (direction) heading.setAttribute("aria-sort", direction);
    const sign = { ascending: 1, descending: -1 }[direction] ?? 0;
    const ranks = heading.dataset.ranks.split(",").map(Number);
    sorted = [...rows.keys()].sort((a, b) => sign * (ranks[a] - ranks[b])).map(index => rows[index]);
    find();
  }

  const filterRow = Object.assign(table.tHead.insertRow(), { className: "filters" });
  const filters = headings.map(heading => {
    const label = heading.textContent;
    // Not a button: a browser leaves those out of the heading that it repeats on each printed page.
    onActivate(heading, () => sortBy(heading));
    const title = heading.className === "text" ? "Part of the text, or = and all of it" : "Part of the value, or <, <=, =, >= or > and a value";
    const input = Object.assign(document.createElement("input"), { size: 1, title, placeholder: "Filter", ariaLabel: `Filter ${label}` });
    filterRow.appendChild(document.createElement("th")).append(input);
    return input;
  });
  for (const facet of facets) {
    const values = [...new Set(rows.map(row => row.dataset[facet.dataset.facet]))].filter(Boolean);
    facet.append(...values.map(value => new Option(value)));
    facet.hidden = values.length === 0;
    facet.onchange = find;
  }
  for (const row of rows.filter(row => row.dataset.id)) {
    onActivate(row, () => showTogether(row, rows, headings));
  }
  for (const button of [previous, next]) {
    button.onclick = () => {
      page += Number(button.dataset.step);
      draw();
    };
  }
  [search, ...filters].forEach(input => input.addEventListener("input", find));
  addEventListener("beforeprint", () => draw(found.length, 0));
  addEventListener("afterprint", () => draw());
  table.classList.toggle("many-columns", headings.length > MANY_COLUMNS);
  tools.hidden = false;
  draw();
}

document.querySelectorAll(".grid:has(table)").forEach(enliven);
