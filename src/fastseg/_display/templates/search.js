// A row stays if each term of the search is in its word or in its group's title.
const folded = (text) => text.normalize("NFKC").toLowerCase();

function hideUnless(parent, selector) {
  parent.hidden = all(selector, parent).every((child) => child.hidden);
}

function filter() {
  const query = $("search").value.trim();
  const terms = folded(query).split(/[\s/]+/).filter(Boolean);
  const matches = (...texts) => terms.every((term) => texts.some((text) => folded(text).includes(term)));
  for (const section of all("section")) {
    const title = titleOf(section);
    for (const row of all("tbody tr", section)) row.hidden = !matches(title, wordOf(row));
    section.hidden = !matches(title) && all("tbody tr", section).every((row) => row.hidden);
  }
  for (const leads of all(".leads")) {
    hideUnless(leads, "tbody tr");
    leads.open = all("tbody tr", leads).some((row) => !row.hidden && !matches(titleOf(leads.parentElement)));
  }
  for (const chip of all(".none li")) chip.hidden = !matches(chip.firstChild.textContent);
  for (const block of all(".none")) hideUnless(block, "li");
  for (const stratum of all(".stratum")) hideUnless(stratum, "section, .none");
  document.body.classList.toggle("searching", terms.length > 0);
  caption("filter", query);
  $("filter").hidden = !terms.length;
  $("no-match").hidden = all(".stratum").some((stratum) => !stratum.hidden);
}

$("search").hidden = false;
$("search").addEventListener("input", () => {
  filter();
  // The results start under the box, which stays in sight however far the page has scrolled.
  const past = $("tools").getBoundingClientRect().bottom - document.querySelector("main").getBoundingClientRect().top;
  if (past > 0) scrollBy(0, -past);
});
// The search may be hiding the group that a link leads to.
document.querySelector("header").addEventListener("click", ({ target }) => {
  if (!target.closest("a")) return;
  $("search").value = "";
  filter();
});
