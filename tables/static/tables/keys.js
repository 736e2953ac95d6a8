// A letter presses the button that names it in `aria-keyshortcuts`.
const keysAreOn = localStorage.getItem("keys") !== "off";
document.body.classList.toggle("no-keys", !keysAreOn);

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!keysAreOn || event.ctrlKey || event.metaKey || event.altKey || !/^[a-z]$/i.test(key)) return;
  const betIsTyped = /b/i.test(key) && target.matches("#bet") && /\d$/.test(target.value);
  if (target.matches("input, select") && !betIsTyped) return;
  const buttons = [...document.querySelectorAll(`[aria-keyshortcuts="${key}" i]`)];
  const button = buttons.findLast((one) => one.offsetParent); // Of two, the last one confirms.
  if (!button) return;
  event.preventDefault();
  if (event.repeat) return;
  button.focus();
  button.click();
});
