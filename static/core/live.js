// A live region is redrawn whole. The redraw waits while it would take away something in use.
const redraws = new Map();
const poller = document.getElementById("poller");
// The address of what the page should show. A filter or a pager changes it.
let view = poller?.getAttribute("hx-get");
let isOfAnOldView = false; // said of the answer that is being swapped in

on("htmx:oobBeforeSwap", ({ detail }) => {
  if (!detail.target.matches(".live, #poller")) return;
  detail.shouldSwap = false;
  if (isOfAnOldView) return;
  if (detail.target === poller) poller.dataset.digest = detail.fragment.firstElementChild.dataset.digest;
  else redraws.set(detail.target, detail.fragment.innerHTML);
  drawWhatIsFree();
});

// A page whose layout is redrawn as another has become another page, as when a kind turns person.
// It is loaded again as soon as that takes nothing away, and its messages go along.
const layoutNow = () => document.querySelector("[data-layout]")?.dataset.layout;
const [firstLayout, toasts] = [layoutNow(), document.getElementById("toasts")];
const watchLayout = firstLayout && setInterval(() => {
  if (layoutNow() === firstLayout || dialog.open || presses.length) return;
  clearInterval(watchLayout);
  sessionStorage.toasts = toasts.innerHTML;
  location.reload();
}, 200);
if (sessionStorage.toasts) toasts.innerHTML = sessionStorage.toasts;
sessionStorage.removeItem("toasts");

const OPEN_LIST = CSS.supports("selector(:open)") ? ", select:open" : "";
function isInUse(region) {
  const typing = region.querySelector("input:focus:not([type=checkbox], [type=radio])");
  return (
    region.querySelector(`:active, .htmx-request${OPEN_LIST}`)
    || (typing && typing.value !== (typing.dataset.sent ?? typing.defaultValue))
    || presses.some(({ elt }) => region.contains(elt))
  );
}
// What has been sent is no longer being typed.
on("htmx:beforeSend", ({ target }) => {
  if (target.closest(".live")) for (const field of target.querySelectorAll("input:focus")) field.dataset.sent = field.value;
});

function drawWhatIsFree() {
  for (const [region, html] of redraws) {
    if (isInUse(region)) continue;
    redraws.delete(region);
    draw(region, html);
  }
}
on("pressed", drawWhatIsFree);
setInterval(drawWhatIsFree, 100);

function draw(region, html) {
  const unfolded = [...region.querySelectorAll("details[id][open]")];
  const focused = region.querySelector(":focus");
  htmx.swap(region, html, { swapStyle: "innerHTML" });
  for (const { id } of unfolded) document.getElementById(id)?.setAttribute("open", "");
  // htmx gives the focus back by id. Links and buttons are known by where they lead.
  for (const name of ["href", "hx-get", "hx-post", "data-tick"]) {
    const value = document.activeElement === document.body && focused?.getAttribute(name);
    if (value) region.querySelector(`[${name}="${CSS.escape(value)}"]`)?.focus({ preventScroll: true });
  }
  htmx.trigger(region, "drawn");
}

// A poll says what the page holds. So does a press, whose answer then carries the redraw.
on("htmx:configRequest", (event) => {
  const { detail } = event;
  if (!poller || (detail.elt !== poller && detail.elt !== presses[0]?.elt)) return;
  Object.assign(detail.headers, { "X-Live": view, "X-Digest": poller.dataset.digest ?? "" });
  if (detail.elt !== poller) return;
  detail.path = view;
  if (document.hidden || presses.length) event.preventDefault();
});

// Answers can come back in any order. None may put an older page in place of a newer one.
let poll;
on("htmx:beforeSend", ({ detail: { xhr, target, pathInfo, requestConfig: { elt } } }) => {
  if (elt === poller) poll = xhr;
  else if (target === poller || elt === presses[0]?.elt) poll?.abort();
  else return;
  if (target === poller && elt !== poller) view = pathInfo.finalRequestPath;
  xhr.view = view;
  xhr.addEventListener("loadend", () => xhr.view === view || setTimeout(lookAgain));
});
on("htmx:beforeSwap", ({ detail: { xhr } }) => (isOfAnOldView = xhr.status === 200 && xhr.view && xhr.view !== view));
const lookAgain = () => htmx.trigger(document.body, "look-again");
on("visibilitychange", lookAgain);
