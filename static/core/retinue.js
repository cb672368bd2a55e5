// The little that htmx and CSS cannot do by themselves.
const dialog = document.getElementById("dialog");
const on = (name, handler, capture) => document.addEventListener(name, handler, capture);

// From the cookie, not the page: it changes when someone signs in again in another tab.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
on("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field) field.value ||= csrfToken();
});
on("htmx:configRequest", ({ detail }) => (detail.headers["X-CSRFToken"] = csrfToken()));

// Such a link's page is a form, which htmx gets bare for the dialog.
const openDialog = (link) => htmx.ajax("GET", link.getAttribute("href"), { source: link, target: "#dialog-body" });
on("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  openDialog(link);
});
on("htmx:afterSwap", (event) => {
  if (dialog.contains(event.target) && !dialog.open) dialog.showModal();
  if (!event.target.matches("#dialog-body, form, .panel")) return;
  // A form that comes back goes to what is wrong with it, and a new one to its first field.
  const field = event.target.querySelector(".is-invalid")
    ?? (dialog.contains(event.target) ? event.target.querySelector(".fields :is(input, select, textarea)") : null);
  field?.focus();
  const isAdrift = document.activeElement.matches("body, dialog > form .close");
  if (isAdrift) event.target.querySelector(".go")?.focus({ preventScroll: true });
  event.target.querySelector(".failure")?.scrollIntoView({ block: "nearest" });
});
on("changed", ({ target }) => dialog.contains(target) && dialog.close());
on("ask", ({ detail }) => htmx.ajax("GET", detail.url, { source: dialog, target: "#dialog-body" }));
on("htmx:beforeRequest", ({ target }) => target.closest(".menu")?.removeAttribute("open"));
// Following up one of a group's results takes over the dialog. The rest come back when it closes.
let rest;
on("htmx:beforeSwap", ({ detail }) => {
  const { elt } = detail.requestConfig;
  const result = elt.closest("dialog .several .result");
  if (!result) return;
  elt.classList.remove("htmx-request");
  dialog.querySelector("[autofocus]")?.removeAttribute("autofocus");
  Object.assign(result, { autofocus: true, tabIndex: -1 }).classList.add("seen");
  rest = dialog.lastElementChild.innerHTML;
});
// A dialog that is closed too soon stays filled until its press is answered, to take the answer.
function tidyDialog() {
  if (dialog.open || presses.some(({ elt }) => dialog.contains(elt))) return;
  if (rest) htmx.swap("#dialog-body", rest, { swapStyle: "innerHTML" });
  else dialog.lastElementChild.replaceChildren();
  rest = null;
}
dialog.addEventListener("close", tidyDialog);
on("pressed", tidyDialog);

// A fold that holds something set stays open, and points at it.
const isChanged = (field) => {
  if (field.matches("[type=checkbox], [type=radio]")) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  return field.selectedIndex !== Math.max([...field.options].findIndex((o) => o.defaultSelected), 0);
};
const isSet = (field) => {
  if (!isChanged(field)) return field.closest("[data-set]");
  return field.matches("[type=checkbox], [type=radio]") ? field.checked : field.value;
};
const fieldsIn = (place) => [...place.querySelectorAll("input, select, textarea")];
on("click", (event) => {
  const fold = event.target.closest(".fold[open] > summary")?.parentElement;
  const set = fold && fieldsIn(fold).find(isSet);
  if (!set) return;
  event.preventDefault();
  set.focus();
});

// After Back, the browser puts values into fields and tells nobody.
addEventListener("pageshow", () => setTimeout(() => {
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") return;
  for (const form of document.querySelectorAll(".live form")) form.reset();
  for (const field of fieldsIn(document.querySelector("main")).filter((each) => each.form && isChanged(each))) {
    field.closest(".fold")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}));

on("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.firstElementChild.contains(target)) menu.open = false;
  }
  if (target.matches("[data-closes]")) dialog.close();
  if (target.matches("[data-dismiss]")) target.parentElement.remove();
  if (target.matches("[data-print]")) {
    // With a selector, only the card that the button is in.
    const card = target.dataset.print && target.closest(target.dataset.print);
    for (const each of document.querySelectorAll(".card")) each.classList.toggle("chosen", each === card);
    document.body.classList.toggle("printing-one", Boolean(card));
    print();
  }
  if (target.dataset.reveal) {
    const { form } = target;
    const next = form.dataset.reveals === target.dataset.reveal ? "" : target.dataset.reveal;
    form.dataset.reveals = form.elements.reveals.value = next;
    for (const each of form.querySelectorAll("[data-reveal]")) each.ariaExpanded = each.dataset.reveal === next;
    if (next === "dice") form.querySelector(".typed input")?.focus();
  }
  if (target.dataset.copy) {
    // navigator.clipboard does not exist over plain http, as on a table's Wi-Fi.
    document.getElementById(target.dataset.copy).select();
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});
on("animationend", ({ target }) => target.matches(".toast-line") && target.remove());
