// A list's ticks outlast paging and filtering. They are kept in #ticked, which names them all.
(() => {
  const bar = document.getElementById("ticked"), every = document.querySelector("[name=every]");
  const [count, fields, clear] = bar.children;
  const none = count.textContent, ticked = new Map();
  const boxes = () => [...document.querySelectorAll("[data-tick]")];
  const note = (box, isTicked) => (isTicked ? ticked.set(box.dataset.tick, box.dataset.name) : ticked.delete(box.dataset.tick));

  const show = () => {
    for (const box of boxes()) box.checked = Boolean(every?.checked) || ticked.has(box.dataset.tick);
    const page = document.querySelector("[data-ticks-page]");
    if (page) page.checked = boxes().every((box) => box.checked);
    fields.replaceChildren(...[...ticked.keys()].map(
      (value) => Object.assign(document.createElement("input"), { type: "hidden", name: "who", value }),
    ));
    count.textContent = ticked.size ? `${ticked.size} ticked: ${[...ticked.values()].join(", ")}` : none;
    if (every?.checked) count.textContent = "All that match are ticked";
    count.title = count.textContent;
    clear.hidden = !ticked.size;
  };

  on("input", ({ target }) => {
    if (target.matches("[data-tick]")) {
      for (const box of boxes()) note(box, box.checked);
      if (every) every.checked = false;
    } else if (target.matches("[data-ticks-page]")) {
      for (const box of boxes()) note(box, target.checked);
    } else if (target === every) {
      ticked.clear();
    } else if (every && target.closest(".filters")) {
      every.checked = false; // it would come to mean other people
    }
    show();
  });
  const untick = () => {
    ticked.clear();
    if (every) every.checked = false;
    show();
  };
  clear.addEventListener("click", untick);
  on("changed", ({ target }) => target.matches("[data-unticks]") && untick());
  on("drawn", show);
  untick();
})();
