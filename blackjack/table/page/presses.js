// A double click, a bounced key or a held key makes one move. A kernel cannot tell them from two.
const SLOWEST_DOUBLE_CLICK_MS = 1000; // Windows allows up to 900.
const TIME_TO_LOOK_MS = 600;
let last = { time: -Infinity };

box.addEventListener("keydown", (event) => {
  if (event.key === "Tab") last = { time: -Infinity }; // The player is choosing the next button.
  if (event.key === "Enter" && event.repeat && event.target.matches("button")) {
    event.preventDefault();
  }
});

// A slow kernel passes the focus on late, and the time to look starts then.
box.addEventListener("focusin", (event) => {
  if (last.button?.disabled && !last.handedOn && event.target.matches("button")) {
    Object.assign(last, { time: event.timeStamp, handedOn: true });
  }
});

const handInPlay = () => box.querySelector(".bj-active")?.getAttribute("aria-label");

// `detail` is a click's place in a run of clicks, as the browser counts them, or 0 for a key.
// A student's own buttons take every press that was aimed at them, as lesson 7 says they do.
function isSlip(event, button) {
  const since = event.timeStamp - last.time;
  if (event.detail === 1) return false;
  if (event.detail === 2) return isTable && since < SLOWEST_DOUBLE_CLICK_MS;
  if (event.detail > 2) return isTable && since < TIME_TO_LOOK_MS;
  const mayRepeat = !isTable || (button.matches(".bj-hit") && handInPlay() === last.hand);
  return since < TIME_TO_LOOK_MS && !(button === last.button && mayRepeat);
}

box.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (!button || !event.isTrusted) return;
    if (isSlip(event, button)) event.stopPropagation();
    else last = { time: event.timeStamp, button, hand: handInPlay() };
  },
  { capture: true },
);
