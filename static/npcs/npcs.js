// The search box: / focuses it, the arrows walk what it found, and Escape leaves it.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const box = document.getElementById("search");
  if (!box || event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  if (key === "/" && !typing && !target.closest("dialog")) {
    event.preventDefault();
    box.focus();
    box.select();
  } else if (box.form.contains(target)) {
    const stops = [box, ...box.form.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(target) + step]?.focus();
    }
    if (key === "Escape") target.blur();
  }
  // The list's filter works as you type, and Enter would send its form to be printed.
  if (key === "Enter" && target.matches("[data-filters]")) event.preventDefault();
});

// "All that match" must not outlast the ticks that showed what it meant.
const every = document.querySelector("[name=every]");
if (every) {
  const untick = () => (every.checked = false);
  every.form.addEventListener("input", ({ target }) => target !== every && untick());
  document.addEventListener("htmx:oobAfterSwap", untick);
}

// A refused sheet is long, so go to what is wrong with it.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.matches(".sheet")) target.querySelector(".is-invalid")?.focus();
});
