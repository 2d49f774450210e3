// Users' text goes into the page only as text nodes.
"use strict";
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const sections = [...document.querySelectorAll("section")];
const rowsOf = (section) => [...section.querySelector("tbody").rows];
const figure = (value) => value.toLocaleString("en");
const wordOf = (row) => row.cells[0].textContent;
const shownButtons = () => [...document.querySelectorAll("section:not([hidden]) tr:not([hidden]) button")];
const KEPT_IN_ORDER = 12; // with more groups than this, those that have the word most come first
let chosen = null;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function caption(id, ...values) {
  $(id).textContent = $(id).dataset.text.replace(/\{(\d)\}/g, (_, i) => figure(values[i]));
}

// A part with nothing in it is hidden, heading and all.
function fill(id, children) {
  $(id).replaceChildren(...children);
  $(id).closest("div").hidden = !children.length;
}

function shareRows(countIn, group) {
  const groups = data.groups.map(([title, size, percents], i) => {
    const count = countIn.get(i) ?? 0;
    return { title, size, count, share: count / size, percent: percents[count], isChosen: i === group };
  });
  if (groups.length > KEPT_IN_ORDER) groups.sort((a, b) => b.isChosen - a.isChosen || b.count - a.count);
  const scale = groups.reduce((most, { share }) => Math.max(most, share), 0);
  return groups.map(({ title, size, count, share, percent, isChosen }) => {
    const bar = element("i");
    bar.style.width = (100 * share) / scale + "%";
    const cells = [bar, percent, `${figure(count)} / ${figure(size)}`];
    const row = element("tr", element("th", title), ...cells.map((cell) => element("td", cell)));
    row.classList.toggle("chosen", isChosen);
    return row;
  });
}

function choose(row) {
  chosen?.classList.remove("chosen");
  chosen = row;
  row.classList.add("chosen");
  const group = Number(row.closest("section").dataset.group);
  const [title, size] = data.groups[group];
  const [sample, companions, excerpts] = data.uses[group][row.sectionRowIndex];
  const countIn = new Map(data.counts[data.words[group][row.sectionRowIndex]]);
  $("word").textContent = wordOf(row);
  $("summary").hidden = !countIn.size;
  caption("summary", title, countIn.get(group) ?? 0, size);
  caption("sample", sample);
  fill("companions", companions.map(([word, count]) => element("li", word, " ", element("small", count))));
  fill("excerpts", excerpts.map(([before, word, after]) => element("li", before, element("mark", word), after)));
  fill("shares", countIn.size ? shareRows(countIn, group) : []);
  $("detail").hidden = false;
  $("detail").scrollTop = 0;
  $("detail").focus();
  row.scrollIntoView({ block: "nearest" }); // the lists have made room for the panel
}

function closeDetail() {
  $("detail").hidden = true;
  chosen.classList.remove("chosen");
  chosen.querySelector("button").focus();
}

function search() {
  const folded = (text) => text.normalize("NFKC").toLowerCase();
  const matches = (text) => folded(text).includes(folded($("search").value).trim());
  for (const section of sections) {
    const isNamed = matches(section.querySelector("h2").textContent);
    for (const row of rowsOf(section)) row.hidden = !isNamed && !matches(wordOf(row));
    section.hidden = rowsOf(section).every((row) => row.hidden);
  }
  $("no-match").hidden = sections.some((section) => !section.hidden);
}

function onKey(event) {
  if (event.isComposing) return; // the keys are choosing Chinese characters
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const isInSearch = event.target === $("search");
  if (event.key === "Escape" && !$("detail").hidden) {
    closeDetail();
  } else if (event.key === "Enter" && isInSearch) {
    shownButtons()[0]?.click();
  } else if (step && (isInSearch || event.target.closest("section"))) {
    const buttons = shownButtons();
    (buttons[buttons.indexOf(event.target) + step] ?? $("search")).focus();
  } else {
    return;
  }
  event.preventDefault();
}

if (sections.length) {
  document.body.classList.add("live");
  $("search").hidden = $("hint").hidden = false;
  $("search").addEventListener("input", search);
  $("close").addEventListener("click", closeDetail);
  document.addEventListener("keydown", onKey);
  $("groups").addEventListener("click", ({ target }) => {
    if (target.closest("tbody tr")) choose(target.closest("tr"));
  });
}
