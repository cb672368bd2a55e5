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
});
