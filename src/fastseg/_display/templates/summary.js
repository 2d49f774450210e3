// What the panel says of a summary's word.
function rateRow(period, [rate, spelled], scale) {
  const bar = element("i");
  bar.style.width = (100 * rate) / scale + "%";
  return element("tr", element("th", period), element("td", bar), element("td", spelled));
}

function describe(button) {
  const [word, texts, uses, rates] = data.words[button.dataset.word];
  const scale = Math.max(...rates.map(([rate]) => rate));
  caption("summary", word, texts, data.size);
  fill("shares", rates.map((rate, i) => rateRow(data.periods[i], rate, scale)));
  return [word, uses];
}
