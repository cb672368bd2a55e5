// A tap on the label of something to buy adds one, without bringing up a phone's keyboard.
document.addEventListener("click", (event) => {
  const tally = event.target.closest("label")?.control;
  if (!tally?.matches("[data-steps]")) return;
  event.preventDefault();
  tally.stepUp();
  tally.dispatchEvent(new Event("input", { bubbles: true }));
});
document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-steps]")) target.classList.toggle("bought", target.value > 0);
});

// A digit that is typed in a check, but not in a box, is a real die.
document.addEventListener("keydown", ({ key, target }) => {
  const check = target.closest("dialog .check");
  if (!check || !/^\d$/.test(key) || target.matches("input:not([type=radio], [type=checkbox]), select, textarea")) return;
  check.querySelector("[data-reveal=dice][aria-expanded=false]")?.click();
  check.querySelector("[name=faces], .typed input")?.focus();
});
