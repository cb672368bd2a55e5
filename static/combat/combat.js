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
  document.addEventListener("htmx:oobAfterSwap", draw);
})();
