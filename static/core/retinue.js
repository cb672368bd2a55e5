// The little that htmx and CSS cannot do by themselves.
const dialog = document.getElementById("dialog");
const on = (name, handler, capture) => document.addEventListener(name, handler, capture);
const isPoll = (event) => event.detail.elt.id === "poller";

// From the cookie, not the page: it changes when someone signs in again in another tab.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
on("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field) field.value ||= csrfToken();
});
on("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = csrfToken();
  if (isPoll(event) && document.hidden) event.preventDefault();
});

// The answer to a click can arrive before the second click of a double one, which would then
// land on whatever has taken the button's place.
on("click", (event) => {
  if (event.detail > 1 && event.target.closest("button:not([data-repeats]), a.btn")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// Such a link's page is a form, which htmx gets bare for the dialog.
on("click", (event) => {
  const link = event.target.closest("a[data-dialog]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  htmx.ajax("GET", link.getAttribute("href"), { source: link, target: "#dialog-body" });
});
on("htmx:afterSwap", (event) => {
  if (event.target.id === "dialog-body" && !dialog.open) dialog.showModal();
  if (!dialog.contains(event.target)) return;
  const field = ".fields :is(input, select, textarea)";
  if (event.target.matches("#dialog-body, form")) {
    (dialog.querySelector(".is-invalid") ?? dialog.querySelector(field))?.focus();
  }
});
on("changed", () => dialog.close());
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
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  if (rest) htmx.swap("#dialog-body", rest, { swapStyle: "innerHTML" });
  else dialog.lastElementChild.replaceChildren();
  rest = null;
  htmx.trigger(document.body, "rolled");
});

// A failed request says so beside what was typed. A failed poll only marks the date.
const clearFailures = () => document.querySelectorAll("[data-failure]").forEach((note) => note.remove());
on("htmx:afterRequest", (event) => {
  if (!event.detail.successful) return;
  document.body.classList.remove("offline");
  if (!isPoll(event)) clearFailures();
});
for (const name of ["sendError", "timeout", "responseError"]) on(`htmx:${name}`, (event) => {
  const { xhr, elt } = event.detail;
  if (isPoll(event)) {
    document.body.classList.add("offline");
    // What the page was about is gone, as when its hiring has been undone.
    if (xhr.status === 404) location.assign(document.querySelector(".top .here").href);
    return;
  }
  clearFailures();
  const notes = document.getElementById("failures").content;
  const note = notes.querySelector(`[data-failure="${xhr.status}"]`) ?? notes.lastElementChild;
  const place = elt.closest("form") ?? (dialog.open ? dialog : document.getElementById("toasts"));
  place.appendChild(note.cloneNode(true)).scrollIntoView({ block: "nearest" });
});

// A redraw would take away a button that is being pressed, or waits for its answer. The next will do.
on("htmx:beforeSwap", (event) => {
  const busy = document.querySelector(".live :is(:active, .htmx-request)");
  if (busy && event.detail.requestConfig.elt.id === "poller") event.preventDefault();
});

// A live region is redrawn whole, so remember what was unfolded in it, and which link had focus.
let focused, unfolded;
on("htmx:oobBeforeSwap", ({ target }) => {
  focused = document.activeElement.getAttribute("href") ?? focused;
  unfolded = [...target.querySelectorAll("details[id][open]")];
});
on("htmx:oobAfterSwap", () => {
  for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
  if (focused && document.activeElement === document.body) {
    document.querySelector(`main a[href="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }
  focused = null;
});

on("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.firstElementChild.contains(target)) menu.open = false;
  }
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
    if (next === "dice") form.querySelector(".typed input")?.focus();
  }
  if (target.dataset.ticks) {
    for (const box of document.getElementsByName(target.dataset.ticks)) box.checked = target.checked;
  }
  if (target.dataset.copy) {
    // navigator.clipboard does not exist over plain http, as on a table's Wi-Fi.
    document.getElementById(target.dataset.copy).select();
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});
on("animationend", ({ target }) => target.matches(".toast-line") && target.remove());
