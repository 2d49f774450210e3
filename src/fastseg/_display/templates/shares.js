// What the panel says of a comparison's word: its share in every group.
const KEPT_IN_ORDER = 12; // with more groups than this, those that have the word most come first

function shareRow({ title, size, percents, count }, scale, isChosen) {
  const bar = element("i");
  bar.style.width = (100 * count) / size / scale + "%";
  const cells = [bar, percents[count], `${figure(count)} / ${figure(size)}`];
  const row = element("tr", element("th", title), ...cells.map((cell) => element("td", cell)));
  row.classList.toggle("chosen", isChosen);
  return row;
}

function headingRow(title) {
  const row = element("tr", Object.assign(element("th", title), { colSpan: 4 }));
  row.className = "heading";
  return row;
}

// The groups that the chosen one was compared with come first.
function shareRows(shares, own) {
  const scale = shares.reduce((most, { count, size }) => Math.max(most, count / size), 0);
  if (data.strata[own.stratum]) {
    shares.sort((a, b) => (b.stratum === own.stratum) - (a.stratum === own.stratum));
  } else if (shares.length > KEPT_IN_ORDER) {
    shares.sort((a, b) => (b === own) - (a === own) || b.count - a.count);
  }
  return shares.flatMap((share, i) => {
    const row = shareRow(share, scale, share === own);
    const heading = share.stratum !== shares[i - 1]?.stratum && data.strata[share.stratum];
    return heading ? [headingRow(heading), row] : [row];
  });
}

function showShares(section, counts) {
  const countIn = new Map(counts);
  const shares = data.rows.map((row, i) => ({ ...row, count: countIn.get(i) ?? 0 }));
  const own = shares.find(({ group }) => group === Number(section.dataset.group));
  const others = shares.filter((share) => share.stratum === own.stratum && share !== own);
  const total = (key) => others.reduce((sum, share) => sum + share[key], 0);
  caption("summary", titleOf(section), own.count, own.size);
  caption("others", total("count"), total("size"));
  $("summary").parentElement.hidden = !countIn.size;
  $("others").hidden = !data.hasOthers;
  fill("shares", countIn.size ? shareRows(shares, own) : []);
}

function describe(button) {
  const row = button.closest("tr");
  const section = row.closest("section");
  const place = all("tbody tr", section).indexOf(row); // the leads follow the list
  const { counts, words, uses } = section.closest(".opinions") ? data.opinions : data;
  showShares(section, counts[words[section.dataset.group][place]]);
  return [wordOf(row), uses[section.dataset.group][place]];
}
