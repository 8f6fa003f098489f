// What only the browser can know: that a click is half of a double click, that a key is held down,
// and where the window ends. This is the `onload` of a <style> in a StillBox, so `this` is that tag.
const DOUBLE_CLICK_MS = 400;
const box = this.closest(".widget-box");
if (box.dataset.ready) return; // A tag loads again whenever its cell is moved.
box.dataset.ready = "yes";

// Letters are JupyterLab's commands: m turns a cell into Markdown, and d d deletes it.
box.tabIndex = -1; // A click anywhere in the box keeps the keyboard here.
box.addEventListener("keydown", (event) => {
  const isTyping = event.key?.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isTyping) event.stopPropagation();
});

if (!box.matches(".bj-table")) return; // A student's own buttons work as ipywidgets made them.

box.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

// The browser counts a run of clicks in `detail`. Keys and separate clicks are never held back.
let lastMove = -Infinity;
box.addEventListener(
  "click",
  (event) => {
    if (!event.target.closest("button")) return;
    if (event.detail > 1 && event.timeStamp - lastMove < DOUBLE_CLICK_MS) event.stopPropagation();
    else lastMove = event.timeStamp;
  },
  { capture: true },
);

// A table that opens with its top in the window brings its moves in too.
const opening = new IntersectionObserver(([felt]) => {
  opening.disconnect();
  if (felt.isIntersecting && felt.intersectionRect.top <= felt.boundingClientRect.top + 1) {
    box.querySelector(".bj-moves").scrollIntoView({ block: "nearest" });
  }
});
opening.observe(box.querySelector(".bj-frame"));
