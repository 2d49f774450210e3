// The panel for a chosen word. The page's own `describe` fills in its figures, and gives its uses.
const data = JSON.parse($("data").textContent);
let chosen = null; // a button

// A part with nothing in it is hidden, heading and all.
function fill(id, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  $(id).replaceChildren(fragment);
  $(id).closest("div").hidden = !children.length;
}

const placeOf = (button) => button?.closest("tr") ?? button;

function choose(button) {
  placeOf(chosen)?.classList.remove("chosen");
  chosen = button;
  placeOf(chosen).classList.add("chosen");
  const [word, [sample, companions, excerpts]] = describe(button);
  $("word").textContent = word;
  caption("sample", sample);
  fill("companions", companions.map(([word, count]) => element("li", word, " ", element("small", count))));
  fill("excerpts", excerpts.map(([before, word, after]) => element("li", before, element("mark", word), after)));
  $("detail").hidden = false;
  $("detail").scrollTop = 0;
  placeOf(chosen).scrollIntoView({ block: "nearest" }); // the lists have made room for the panel
}

function closeDetail() {
  $("detail").hidden = true;
  placeOf(chosen).classList.remove("chosen");
  chosen.focus();
}

$("close").addEventListener("click", closeDetail);
document.querySelector("main").addEventListener("click", ({ target }) => {
  const button = target.closest("button") ?? target.closest("tbody tr")?.querySelector("button");
  if (!button) return;
  choose(button);
  $("detail").focus();
});
