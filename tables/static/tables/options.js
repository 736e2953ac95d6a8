// The options that live in the browser, and the button that copies an invitation.
const keys = document.getElementById("keys");
keys.checked = localStorage.getItem("keys") !== "off";
keys.addEventListener("change", () => localStorage.setItem("keys", keys.checked ? "on" : "off"));

document.getElementById("copy")?.addEventListener("click", ({ target }) => {
  document.getElementById("address").select();
  // Not navigator.clipboard, which browsers withhold from plain http on a local network.
  if (document.execCommand("copy")) target.textContent = "Copied";
});
