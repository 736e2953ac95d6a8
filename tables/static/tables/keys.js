// A key for every move, and a guard so that one intention never plays two decisions.
const DOUBLE_MS = 350;
const SLOW_DOUBLE_MS = 700; // For a click that the system itself calls a double one.
const SAME_SPOT_PX = 24;
const keysAreOn = localStorage.getItem("keys") !== "off";
document.body.classList.toggle("no-keys", !keysAreOn);

// Kept for the tab, since the drill loads a new page between a press and its echo.
function isEcho(press, within = DOUBLE_MS) {
  const last = JSON.parse(sessionStorage.getItem("press")) ?? {};
  const same = press.key
    ? press.key === last.key
    : Math.hypot(press.x - last.x, press.y - last.y) < SAME_SPOT_PX;
  if (same && Math.abs(Date.now() - last.at) < within) return true;
  sessionStorage.setItem("press", JSON.stringify({ ...press, at: Date.now() }));
  return false;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const presses = (key === "Enter" || key === " ") && target.matches("[name=action], #controls a");
  const submits = key === "Enter" && target.matches("#bet");
  const betIsTyped = /^b$/i.test(key) && target.matches("#bet") && /\d$/.test(target.value);
  const letter = keysAreOn && /^[a-z]$/i.test(key) && (betIsTyped || !target.matches("input, select"));
  const buttons = letter && document.querySelectorAll(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
  const button = buttons && [...buttons].at(-1); // The last is the confirming one, if there are two.
  if (!(presses || submits || button)) return;
  if (event.repeat || isEcho({ key })) {
    event.preventDefault();
  } else if (button) {
    event.preventDefault();
    button.focus();
    button.click();
  }
});

document.addEventListener(
  "click",
  (event) => {
    const byPointer = event.detail > 0;
    if (!byPointer || !event.target.closest("[name=action], #controls a")) return;
    if (isEcho({ x: event.clientX, y: event.clientY }, event.detail > 1 ? SLOW_DOUBLE_MS : DOUBLE_MS)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
