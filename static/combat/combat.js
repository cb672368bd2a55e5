// A Shinobi player's ten seconds. The count outlives redraws, and starts again with each turn.
(() => {
  let turn, began;
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-timer]")) began = Date.now();
  });
  const draw = () => {
    const timer = document.querySelector("[data-timer]");
    if (timer?.dataset.timer !== turn) [turn, began] = [timer?.dataset.timer, Date.now()];
    if (!timer) return;
    const left = Math.ceil(timer.dataset.seconds - (Date.now() - began) / 1000);
    timer.textContent = left > 0 ? `${left} s` : "Time";
    timer.classList.toggle("late", left <= 0);
  };
  setInterval(draw, 200);
  document.addEventListener("drawn", draw);
})();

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
