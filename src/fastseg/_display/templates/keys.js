// The arrows move among the words. While the panel is open, it follows them.
const shownButtons = () => all("section:not([hidden]) tr:not([hidden], .leads:not([open]) *) button");

function move(from, step) {
  const buttons = shownButtons();
  const next = buttons[buttons.indexOf(from) + step];
  if (next && !$("detail").hidden) choose(next);
  (next ?? (step < 0 ? $("search") : from)).focus();
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing) return; // the keys are choosing Chinese characters
  const { key, target } = event;
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (key === "Escape" && !$("detail").hidden) {
    closeDetail();
  } else if (key === "Enter" && target === $("search")) {
    shownButtons()[0]?.click();
  } else if (step && target.closest("#search, section, #detail")) {
    move(target.closest("#detail") ? chosen : target, step);
  } else {
    return;
  }
  event.preventDefault();
});
