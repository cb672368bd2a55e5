// A Shinobi player's ten seconds. The page says when they began, by the server's clock.
(() => {
  // How far that clock is ahead of this device's, in milliseconds.
  let lead;

  // An answer's date is in whole seconds, and was stamped between the sending and the answer.
  // So each gives bounds, and the estimate moves only as far as it must to fit them.
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    const sent = Date.now();
    xhr.addEventListener("load", () => {
      const date = Date.parse(xhr.getResponseHeader("Date"));
      if (date) lead = Math.min(Math.max(lead ?? 0, date - Date.now()), date + 1000 - sent);
      draw();
    });
  });

  function draw() {
    for (const timer of document.querySelectorAll("[data-timer]")) {
      const { timer: began, seconds } = timer.dataset;
      const passed = began ? Math.max(Date.now() + (lead ?? 0) - began, 0) : 0;
      const left = Math.ceil(seconds - passed / 1000);
      timer.textContent = left > 0 ? `${left} s` : "Time";
      timer.classList.toggle("late", left <= 0);
    }
  }
  draw();
  setInterval(draw, 200);
  document.addEventListener("drawn", draw);

  // After a reload, the first poll is too long to wait for the server's time.
  addEventListener("load", () => {
    if (document.querySelector("[data-timer]")) htmx.trigger(document.body, "look-again");
  });
})();
