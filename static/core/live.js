// A live region is redrawn whole. The redraw waits while it would take away something in use.
const redraws = new Map();

on("htmx:oobBeforeSwap", ({ detail }) => {
  if (!detail.target.matches(".live")) return;
  detail.shouldSwap = false;
  redraws.set(detail.target, detail.fragment.innerHTML);
  drawWhatIsFree();
});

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
  const poller = document.getElementById("poller");
  const { elt, headers } = event.detail;
  if (!poller || (elt !== poller && elt !== presses[0]?.elt)) return;
  headers["X-Live"] = poller.getAttribute("hx-get");
  headers["X-Digest"] = poller.dataset.digest ?? "";
  if (elt === poller && (document.hidden || presses.length)) event.preventDefault();
});
// A poll that set out before a press could come back after it, with the older page.
let poll;
on("htmx:beforeSend", ({ detail: { xhr, requestConfig: { elt } } }) => {
  if (elt.id === "poller") poll = xhr;
  else if (elt === presses[0]?.elt) poll?.abort();
});
on("visibilitychange", () => htmx.trigger(document.body, "look-again"));
