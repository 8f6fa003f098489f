// The cards and the moves come into view when a table opens, takes the focus, or is played.
const SETTLING_MS = 1000; // For this long after running a cell, JupyterLab may scroll by itself.
const cell = box.closest(".jp-Cell");
const parts = isTable ? [".bj-moves", ".bj-frame"].map((part) => box.querySelector(part)) : [box];

// The last part wins if they do not all fit. The notice has no size while the game is alive.
function reveal() {
  // JupyterLab 4.4 hides a cell that is out of the window, until its neighbour's top is in it.
  if (!box.offsetParent) cell?.nextElementSibling?.scrollIntoView({ block: "center" });
  const focused = box.querySelector(":focus-visible, select:focus");
  const notice = box.querySelector(":scope > .bj-notice");
  for (const part of [...parts, focused, notice]) part?.scrollIntoView({ block: "nearest" });
}

// A box may grow as it is drawn or played. Keep up with it until the reader does something else.
let following;
function follow() {
  following?.abort();
  following = new AbortController();
  const growth = new ResizeObserver(reveal); // This also calls it once, at the next frame.
  growth.observe(box);
  following.signal.onabort = () => growth.disconnect();
  for (const kind of ["wheel", "pointerdown", "keydown"]) {
    const options = { capture: true, passive: true, signal: following.signal };
    window.addEventListener(kind, () => following.abort(), options);
  }
}

// Not on a mouse's focus: the button would move away before the click was complete.
box.addEventListener("focusin", (event) => event.target.matches("button:focus-visible") && follow());
box.addEventListener("keyup", (event) => event.key === "Tab" && follow());
box.addEventListener("change", (event) => event.target.matches("select") && follow());
box.addEventListener("click", (event) => {
  if (event.isTrusted && event.target.closest("button, [type=checkbox], [data-stopped]")) follow();
});

// Shift+Enter selects the next cell, and may scroll past this one. Run All ends somewhere else.
if ([cell, cell?.nextElementSibling].some((each) => each?.matches(".jp-mod-active"))) {
  follow();
  const { signal } = following;
  const until = performance.now() + SETTLING_MS;
  const comeBack = (event) => event.timeStamp < until && reveal();
  box.closest(".jp-WindowedPanel-outer")?.addEventListener("scroll", comeBack, { signal });
}
