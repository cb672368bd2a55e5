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
