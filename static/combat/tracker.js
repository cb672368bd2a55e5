// The bar of actions for the ticked rows, and the tracker's keys.
(() => {
  const bar = document.getElementById("bar"), untickAll = bar.querySelector("#ticked .link");
  const all = (selector, place = document) => [...place.querySelectorAll(selector)];
  const ticked = () => all("[data-tick]:checked");
  const addressFor = (action, boxes) => action.dataset.address.replace(/SEATS(?!.*SEATS)/, boxes.map((box) => box.dataset.tick).join("-"));
  const standingUnder = (head) => all("li:not(.out) [data-tick]", head.parentElement.nextElementSibling);

  function drawBar() {
    const boxes = ticked();
    bar.hidden = !boxes.length || Boolean(document.querySelector(".order.over"));
    for (const action of all("[data-address]", bar)) {
      const need = action.dataset.for;
      action.hidden = boxes.length < (action.dataset.least ?? 1) || (need && !boxes.every((box) => box.dataset.suits.split(" ").includes(need)));
      if (action.matches("a")) action.setAttribute("href", addressFor(action, boxes));
    }
    for (const head of all("[data-ticks-side]")) {
      const under = standingUnder(head);
      head.checked = under.length > 0 && under.every((box) => box.checked);
    }
  }
  // htmx reads an address once, so a button's is filled in as it is pressed.
  on("htmx:configRequest", ({ detail }) => {
    if (detail.elt.matches("button[data-address]")) detail.path = addressFor(detail.elt, ticked());
    if (detail.elt.id === "undo") detail.path = document.getElementById("moment").dataset.undo || detail.path;
  });
  on("input", ({ target }) => {
    if (target.matches("[data-ticks-side]")) {
      const { checked } = target;
      const boxes = checked ? standingUnder(target) : all("[data-tick]", target.parentElement.nextElementSibling);
      for (const box of boxes) box.checked = checked;
      boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }, true);
  for (const name of ["input", "drawn", "changed"]) on(name, drawBar);
  untickAll.addEventListener("click", drawBar);

  // Ticks are for one action. A dialog that is closed unsent leaves them be.
  let opener;
  on("click", ({ target }) => target.closest("a[data-dialog]") && !dialog.contains(target) && (opener = target), true);
  for (const name of ["changed", "rolled"]) {
    on(name, ({ target }) => dialog.contains(target) && bar.contains(opener) && untickAll.click());
  }

  const chosenRow = () => document.querySelector(".order > li:focus-within") ?? document.querySelector(".order > .current:not(.out)");
  function act(key) {
    const action = bar.querySelector(`[data-key=${key}]`), boxes = ticked();
    const row = boxes.length === 1 ? boxes[0].closest("li") : !boxes.length && chosenRow();
    if (key === "a" && row) {
      // Whatever their own attack is, such as a volley. Without one, their stat block has their rolls.
      openTypingAhead(row.querySelector(".btn") ?? row.querySelector("a"));
      if (boxes.length) opener = action;
    } else if (row || !action.hidden) {
      action.setAttribute("href", addressFor(action, row ? all("[data-tick]", row) : boxes));
      openTypingAhead(action);
    }
  }

  // Keys that are pressed while a dialog is on its way are meant for the dialog.
  let typedAhead = null;
  function openTypingAhead(link) {
    typedAhead = [];
    // The answer is swapped in before this settles, and it settles on a failure too.
    openDialog(link).finally(() => {
      const keys = typedAhead;
      typedAhead = null;
      if (dialog.open) keys.forEach(replay);
    }).catch(() => {});
    opener = link;
  }
  function replay(key) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    const { form } = document.activeElement;
    if (key === "Escape") dialog.close();
    else if (key === "Enter") form?.requestSubmit();
    else if (key === "Backspace") document.execCommand("delete");
    else if (key === "Tab") [...form.elements].slice([...form.elements].indexOf(document.activeElement) + 1).find((each) => each.checkVisibility())?.focus();
    else if (key.length === 1) document.execCommand("insertText", false, key);
  }

  function step(by) {
    const boxes = all("[data-tick]"), here = document.querySelector(".order > li:focus-within [data-tick]");
    (here ? boxes[boxes.indexOf(here) + by] : chosenRow()?.querySelector("[data-tick]") ?? boxes[0])?.focus();
  }
  const KEYS = {
    n: () => {
      document.activeElement.closest(".order")?.querySelector(":focus").blur(); // so that keys follow the turn
      document.getElementById("next").click();
    },
    u: () => document.getElementById("undo")?.click(),
    a: act, d: act, c: act,
    j: () => step(1), k: () => step(-1),
    escape: () => untickAll.click(),
  };
  on("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
    const isHeld = event.repeat && !"jk".includes(key);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (typedAhead) {
      if (!event.repeat) typedAhead.push(event.key);
      return event.preventDefault();
    }
    if (!Object.hasOwn(KEYS, key)) return;
    if (dialog.open || isTyping || isHeld || !document.getElementById("next")) return;
    event.preventDefault();
    KEYS[key](key);
  });
})();
