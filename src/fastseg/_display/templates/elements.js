// Users' text goes into the page only as text nodes.
const $ = (id) => document.getElementById(id);
const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
const figure = (value) => value.toLocaleString("en");
const wordOf = (row) => row.cells[0].textContent;
const titleOf = (section) => section.querySelector(".title > :first-child").textContent;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

// The element's data-text has a place, such as {0}, for each value.
function caption(id, ...values) {
  $(id).textContent = $(id).dataset.text.replace(/\{(\d)\}/g, (_, i) => figure(values[i]));
}

document.body.classList.add("live");
