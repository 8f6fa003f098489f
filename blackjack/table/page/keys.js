// Keys stay in the box until Esc, and so does the focus when its button is greyed out.
box.tabIndex = -1; // A click anywhere in the box keeps the keyboard here.

// To JupyterLab, an arrow means another cell, m turns a cell into Markdown, and d d deletes it.
box.addEventListener("keydown", (event) => {
  const runsTheCell = event.shiftKey && event.key === "Enter";
  if (runsTheCell || event.ctrlKey || event.metaKey || event.altKey) return;
  event.stopPropagation();
  if (event.key === "Escape") box.closest(".jp-Cell")?.focus({ preventScroll: true });
  if (event.key === " " && event.target === box) event.preventDefault(); // It would scroll.
});

// Buttons change one at a time, so the box holds the focus until there is one to take it.
// The package's table chooses that button itself.
new MutationObserver(() => {
  const focused = document.activeElement;
  if (focused !== box && !(focused.disabled && box.contains(focused))) return;
  const usable = [...box.querySelectorAll("button:enabled")].filter((each) => each.offsetParent);
  ((!isTable && usable[0]) || box).focus({ preventScroll: true });
}).observe(box, { subtree: true, attributeFilter: ["disabled"] });
