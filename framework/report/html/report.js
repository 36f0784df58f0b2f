"use strict";

const naturalOrder = new Intl.Collator("en", { numeric: true });

function sortTable(heading) {
  const numeric = heading.classList.contains("number");
  const current = heading.getAttribute("aria-sort");
  const descending = current ? current === "ascending" : numeric;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");

  const body = heading.closest("table").tBodies[0];
  const rows = Array.from(body.rows, (row) => {
    const cell = row.cells[heading.cellIndex];
    return { row, key: numeric ? cell.dataset.value ?? "" : cell.textContent };
  });
  const compare = numeric ? (a, b) => a - b : naturalOrder.compare;
  rows.sort((a, b) => {
    if (a.key === "" || b.key === "") return (a.key === "") - (b.key === "");
    return descending ? compare(b.key, a.key) : compare(a.key, b.key);
  });
  body.replaceChildren();
  for (const { row } of rows) body.append(row);
}

function matches(element, wanted) {
  return element.textContent.toLowerCase().includes(wanted);
}

function filterRows(input, wanted) {
  const rows = Array.from(input.closest(".table").querySelectorAll("tbody tr"));
  for (const row of rows) row.hidden = !Array.from(row.cells).some((cell) => matches(cell, wanted));
  return rows.filter((row) => !row.hidden).length;
}

function findPieces(input, wanted) {
  const figure = input.closest("figure");
  figure.classList.toggle("searching", wanted !== "");
  for (const piece of figure.querySelectorAll(".piece")) {
    piece.classList.toggle("found", wanted !== "" && matches(piece, wanted));
  }
  const found = figure.querySelectorAll(".found");
  if (found.length > 0) {
    const { top, bottom } = found[0].getBoundingClientRect();
    const frame = figure.querySelector(".picture").getBoundingClientRect();
    if (top < Math.max(frame.top, 60) || bottom > Math.min(frame.bottom, innerHeight)) {
      found[0].scrollIntoView({ block: "center" });
    }
  }
  return found.length;
}

function saveFigure(figure) {
  const svg = new XMLSerializer().serializeToString(figure.querySelector("svg"));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  link.download = figure.dataset.file;
  link.click();
  URL.revokeObjectURL(link.href);
}

function markCurrentSection() {
  const links = Array.from(document.querySelectorAll("nav a"));
  const reached = links.filter(
    (link) => document.querySelector(link.hash).getBoundingClientRect().top < innerHeight / 3);
  for (const link of links) {
    if (link === reached.at(-1)) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("th")) sortTable(target.closest("th"));
  if (target.matches(".save")) saveFigure(target.closest("figure"));
});

document.addEventListener("input", ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  const count = (target.matches(".find") ? findPieces : filterRows)(target, wanted);
  target.nextElementSibling.value = wanted === "" ? "" : `${count} found`;
});

document.addEventListener("DOMContentLoaded", markCurrentSection);
document.addEventListener("scroll", markCurrentSection, { passive: true });
