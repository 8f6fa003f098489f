// ipywidgets marks a widget whose kernel has restarted, but not one whose kernel or server has gone.
// Silence proves nothing, since the kernel may be busy. It is only the cue to look for proof.
const SILENCE_MS = 500;
const LONGEST_PAUSE_MS = 16_000; // JupyterLab asks every ten seconds which kernels are left.
const probe = box.querySelector(":scope > .bj-probe");
const server = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");

// A button throws when it is clicked with no kernel to send to, and the window hears of it at once.
function kernelHasGone() {
  let threw = false;
  const hear = (error) => {
    threw = true;
    error.preventDefault();
  };
  window.addEventListener("error", hear);
  probe.click();
  window.removeEventListener("error", hear);
  return threw;
}

async function serverHasGone() {
  if (!server.serverRoot) return false; // The browser edition has none.
  const reply = await fetch(`${server.baseUrl}api`, { cache: "no-store" }).catch(() => null);
  return !reply?.ok;
}

let waiting;
function checkUnlessAnswered(pause = SILENCE_MS) {
  clearTimeout(waiting);
  const mine = (waiting = setTimeout(async () => {
    if (!box.parentNode) return;
    const gone = kernelHasGone() || (await serverHasGone());
    if (waiting !== mine) return;
    box.toggleAttribute("data-stopped", gone);
    if (!gone && pause < LONGEST_PAUSE_MS) checkUnlessAnswered(2 * pause);
  }, pause));
}

// A redraw is an answer. One may still come after the notice, if a network was only down.
new MutationObserver((changes) => {
  if (!changes.some((change) => change.target.matches(".widget-html-content"))) return;
  clearTimeout(waiting);
  waiting = undefined;
  delete box.dataset.stopped;
}).observe(box, { subtree: true, childList: true });

for (const kind of ["click", "change"]) {
  box.addEventListener(kind, (event) => event.isTrusted && checkUnlessAnswered());
}

// The toolbar's circle gives the cue without a click, where the window is wide enough to hold it.
const toolbar = box.closest(".jp-NotebookPanel")?.querySelector(".jp-NotebookPanel-toolbar");
const circle = new MutationObserver(([{ target }]) => {
  const isUp = ["idle", "busy"].includes(target.dataset.status);
  if (!box.parentNode) circle.disconnect();
  else if (!isUp || "stopped" in box.dataset) checkUnlessAnswered();
});
if (toolbar) circle.observe(toolbar, { subtree: true, attributeFilter: ["data-status"] });
