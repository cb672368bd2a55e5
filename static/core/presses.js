// Each press counts once. Presses go to the server one at a time, in order, each with its own key.
// A request marked data-looks changes nothing, and is no press.
const presses = [];
// The last press, if it may have counted while its button is still there to press again.
let unsure;

// crypto.randomUUID does not exist over plain http, as on a table's Wi-Fi.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

on("htmx:confirm", (event) => {
  const { elt, verb, path, issueRequest } = event.detail;
  if (verb !== "post" || elt.matches("[data-looks]")) return;
  event.preventDefault();
  const { seen, previewed, kept, plan, ...typed } = htmx.values(elt);
  const meaning = JSON.stringify([path, elt.value, typed]);
  const repeats = elt.matches("[data-repeats]");
  if (!repeats && presses.at(-1)?.meaning === meaning) return;
  // A form is sent once, even if it is corrected before the second try.
  const form = repeats ? null : elt.closest("form");
  const isRetry = unsure && (unsure.meaning === meaning || (form && unsure.form === form));
  const key = isRetry ? unsure.key : newKey();
  presses.push({ elt, form, meaning, key, issueRequest, typed: repeats ? typed : {} });
  unsure = null;
  if (presses.length === 1) sendNext();
});
// A press that waited sends what was typed when it was made.
on("htmx:configRequest", ({ detail }) => {
  if (presses[0]?.elt === detail.elt) Object.assign(detail.parameters, presses[0].typed);
});

function sendNext() {
  while (presses.length) {
    presses[0].issueRequest(true);
    if (presses[0].isSent) return;
    presses.shift(); // its button has gone
  }
}

on("htmx:beforeSend", ({ detail: { xhr, requestConfig: { elt } } }) => {
  const press = presses[0]?.elt === elt ? presses[0] : null;
  if (press) {
    press.isSent = true;
    xhr.setRequestHeader("X-Press", press.key);
  }
  let abandoned;
  xhr.addEventListener("abort", () => (abandoned = true));
  xhr.addEventListener("loadend", () => {
    const failed = !xhr.status || (xhr.status >= 400 && xhr.status !== 422);
    if (!abandoned) (failed ? showFailure : showSuccess)(elt, xhr.status);
    if (!press) return;
    const leaving = xhr.getResponseHeader("HX-Redirect");
    if (failed || leaving) unsure = press;
    // Those behind it were made in the belief that it would go through.
    presses.splice(0, failed || leaving || xhr.status === 422 ? presses.length : 1);
    sendNext();
    htmx.trigger(document.body, "pressed");
  });
});

// A failed request says so beside what was typed. A failed poll only marks the date.
const clearFailures = () => document.querySelectorAll("[data-failure]").forEach((note) => note.remove());

function showSuccess(elt) {
  document.body.classList.remove("offline");
  if (elt.id !== "poller" && !elt.matches("[data-looks]")) clearFailures();
}

function showFailure(elt, status) {
  if (elt.id === "poller") {
    document.body.classList.add("offline");
    // What the page was about is gone, as when its hiring has been undone.
    if (status === 404) location.assign(document.querySelector(".top .here").href);
    return;
  }
  if (elt.matches(".live form")) elt.reset(); // or it would show a choice that does not count
  clearFailures();
  const notes = document.getElementById("failures").content;
  const note = notes.querySelector(`[data-failure~="${status}"]`) ?? notes.lastElementChild;
  const form = elt.isConnected && !elt.closest(".live") ? elt.closest("form") : null;
  const place = form ?? (dialog.open ? dialog : document.getElementById("toasts"));
  place.appendChild(note.cloneNode(true)).scrollIntoView({ block: "nearest" });
}

// The answer to a click can arrive before the second click of a double one, which would then
// land on whatever has taken the button's place.
on("click", (event) => {
  const { detail: clicks, target } = event;
  if (clicks > 1 && target.closest("button, a.btn") && !target.closest("[data-repeats]:not([data-single-clicks])")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

// The browser would drop the answer to a plain form's first sending, and with it the sign-in.
on("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - form.sentAt < 5000) event.preventDefault();
  else form.sentAt = event.timeStamp;
});
